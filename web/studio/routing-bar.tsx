import { Switch } from "radix-ui";
import { useId } from "react";
import type { TraceLog } from "../backend/shapes.ts";
import { brief } from "./scores.tsx";

const INTENTS = {
  relational: { name: "Relational question", so: "Links between passages count most." },
  semantic: { name: "Semantic question", so: "Each passage's own text counts most." },
};
const DECIDERS = {
  signals: "From its wording and results",
  model: "Decided by the language model",
  caller: "Set by the caller",
};

interface Props {
  intent: TraceLog["intent"];
  isComparing: boolean;
  onCompare(isComparing: boolean): void;
}

export function RoutingBar({ intent: { type, alpha, beta, decidedBy, markers }, isComparing, onCompare }: Props) {
  const id = useId();
  const words = markers.map((marker) => `“${marker}”`).join(", ");
  const why = words ? `${DECIDERS[decidedBy]}: ${words}` : DECIDERS[decidedBy];
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-5 gap-y-2.5 border-b bg-page px-4 py-2 lg:min-h-14">
      <div className="min-w-0 flex-1 basis-56">
        <h2 title={INTENTS[type].so} className="font-semibold">
          {INTENTS[type].name}
        </h2>
        <p title={why} className="text-muted text-xs lg:truncate">
          {why}
        </p>
      </div>
      <div title="A passage's score is α × text + β × graph" className="w-40 shrink-0 text-xs tabular-nums">
        <p className="flex justify-between text-muted">
          <span>
            Text <b className="font-semibold text-ink">α {brief(alpha)}</b>
          </span>
          <span>
            Graph <b className="font-semibold text-ink">β {brief(beta)}</b>
          </span>
        </p>
        <div className="mt-1.5 flex h-1.5 gap-0.5 *:rounded-full">
          <div className="bg-line-strong" style={{ flexGrow: alpha * 100 }} />
          <div className="bg-brand" style={{ flexGrow: beta * 100 }} />
        </div>
      </div>
      <div className="flex items-center gap-2">
        <Switch.Root
          id={id}
          checked={isComparing}
          onCheckedChange={onCompare}
          className="h-5 w-9 shrink-0 rounded-full bg-slate p-0.5 aria-checked:bg-brand"
        >
          <Switch.Thumb className="block size-4 rounded-full bg-white transition-transform data-[state=checked]:translate-x-4" />
        </Switch.Root>
        <label htmlFor={id} className="w-22 cursor-pointer font-medium text-xs leading-4">
          Compare with no graph
        </label>
      </div>
    </div>
  );
}
