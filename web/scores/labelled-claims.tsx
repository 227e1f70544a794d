import type { ReactNode } from "react";
import type { Claim } from "../backend/shapes.ts";
import { Badge } from "../ui/notice.tsx";
import { readableQuote } from "../wording/quotes.ts";

const LABELS = {
  entailed: { name: "Entailed", tone: "good" },
  unsupported: { name: "Unsupported", tone: "caution" },
  contradicted: { name: "Contradicted", tone: "danger" },
  unchecked: { name: "Not checked", tone: "neutral" },
} as const;

interface LabelledClaim {
  claim: string;
  label?: Claim["label"] | null;
  reason?: string;
  evidence: ReactNode;
}

export function LabelledClaims({ claims }: { claims: LabelledClaim[] }) {
  return (
    <ol className="divide-y">
      {[...claims.entries()].map(([at, { claim, label, reason, evidence }]) => (
        <li key={at} className="space-y-1.5 py-3 first:pt-0 last:pb-0">
          <div className="flex flex-wrap-reverse items-end justify-between gap-x-3 gap-y-1">
            <p dir="auto" className="min-w-0 flex-1 basis-56 font-medium leading-6">
              {claim}
            </p>
            <Badge tone={LABELS[label ?? "unchecked"].tone}>{LABELS[label ?? "unchecked"].name}</Badge>
          </div>
          {reason && <p className="text-muted">{reason}</p>}
          {evidence}
        </li>
      ))}
    </ol>
  );
}

export function Evidence({ quote, children }: { quote: string; children: ReactNode }) {
  return (
    <figure className="rounded-lg border-line-strong border-s-2 bg-sunken px-3 py-2">
      <blockquote dir="auto" className="line-clamp-4 leading-6">
        {readableQuote(quote)}
      </blockquote>
      <figcaption className="mt-0.5 text-muted text-xs">{children}</figcaption>
    </figure>
  );
}
