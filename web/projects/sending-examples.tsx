import { useState } from "react";
import { CopyButton } from "../ui/copy.tsx";
import { Segmented } from "../ui/segmented.tsx";

const SENDERS = [
  { value: "sdk", label: "TracePilot SDK" },
  { value: "otel", label: "OpenTelemetry" },
] as const;

const EXAMPLES = {
  sdk: (key: string) => `import { createTracer } from "tracepilot";
import { OtlpExporter } from "tracepilot/otlp";

const tracer = createTracer({
  exporter: new OtlpExporter({
    url: "${location.origin}/v1/traces",
    apiKey: "${key}",
  }),
});

await tracer.trace("hello", async (span) => {
  span.setAttribute("output", "It works.");
});`,
  otel: (key: string) => `export OTEL_EXPORTER_OTLP_ENDPOINT="${location.origin}"
export OTEL_EXPORTER_OTLP_PROTOCOL="http/protobuf"
export OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20${key}"`,
};

export function SendingExamples({ apiKey = "YOUR_KEY" }: { apiKey?: string }) {
  const [sender, setSender] = useState<keyof typeof EXAMPLES>("sdk");
  const example = EXAMPLES[sender](apiKey);
  return (
    <div className="rounded-xl border bg-sunken">
      <div className="flex items-center justify-between border-b p-1.5">
        <Segmented label="Send with" options={SENDERS} value={sender} onChange={setSender} />
        <CopyButton label="Copy example" text={example} />
      </div>
      <pre className="wrap-anywhere whitespace-pre-wrap p-4 text-xs leading-5">{example}</pre>
    </div>
  );
}
