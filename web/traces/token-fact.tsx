import type { Usage } from "../backend/shapes.ts";
import { Fact } from "../ui/facts.tsx";
import { amount, tokens } from "../wording/measures.ts";

const counted = (count: number | undefined, label: string) => (count ? [`${amount(count)} ${label}`] : []);

function sideOf(count: number | undefined, label: string, parts: string[]): string[] {
  if (count === undefined) return [];
  return [`${amount(count)} ${label}${parts.length > 0 ? ` (${parts.join(", ")})` : ""}`];
}

export function TokenFact({ usage }: { usage: Usage }) {
  const total = tokens(usage);
  if (!total) return null;
  const cache = [...counted(usage.cacheReadTokens, "cached"), ...counted(usage.cacheWriteTokens, "written to cache")];
  const sides = [
    ...sideOf(usage.inputTokens, "in", cache),
    ...sideOf(usage.outputTokens, "out", counted(usage.reasoningTokens, "reasoning")),
  ];
  return (
    <Fact label="Tokens">
      {total} <span className="ml-1 font-normal text-muted text-xs">{sides.join(" · ")}</span>
    </Fact>
  );
}
