import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { CopyButton } from "../ui/copy.tsx";
import { score } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { FoldedValue, TEXT_BUTTON } from "./folded-value.tsx";
import { asText, type Fields, isFields, numberOf, stringOf, without } from "./loose.ts";
import { BOX, Hidden, SpanSection } from "./span-section.tsx";

const FIRST = 8;
const SCORES = { score: "Score", rerankScore: "Rerank", keywords: "Keywords", fused: "Fused" };
const PLACE = ["sourceId", "versionId", "charStart", "charEnd"];

/** `isOwn`: they are this server's passages, and can be opened. */
export function Documents({ documents, isOwn }: { documents: unknown[]; isOwn: boolean }) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? documents : documents.slice(0, FIRST);
  return (
    <SpanSection title="Documents" action={<CopyButton label="Copy documents" text={asText(documents)} />}>
      {documents.length === 0 ? (
        <p className={`${BOX} text-muted`}>None were found.</p>
      ) : (
        <ol aria-label="Documents" className="divide-y rounded-xl border bg-raised">
          {[...shown.entries()].map(([at, document]) => (
            <li key={at} className="flex gap-2 px-3 py-2.5">
              <span className="w-4 shrink-0 text-muted tabular-nums">{at + 1}</span>
              <Document document={isFields(document) ? document : { text: document }} isOwn={isOwn} />
            </li>
          ))}
        </ol>
      )}
      {shown.length < documents.length && (
        <button type="button" className={TEXT_BUTTON} onClick={() => setWhole(true)}>
          Show all {countOf(documents.length, "document")}
        </button>
      )}
    </SpanSection>
  );
}

function Document({ document, isOwn }: { document: Fields; isOwn: boolean }) {
  const { hidden, text, versionId, charStart, charEnd } = document;
  const title = stringOf(document.source) ?? (asText(document.id) || "Document");
  const sourceId = isOwn && stringOf(document.sourceId);
  const others = without(document, "id", "source", "text", "hidden", ...Object.keys(SCORES), ...(isOwn ? PLACE : []));
  return (
    <div className="min-w-0 flex-1 space-y-1">
      {hidden === "masked" || hidden === "withdrawn" ? (
        <Hidden visibility={hidden} />
      ) : sourceId ? (
        <Link
          to="/sources/$id"
          params={{ id: sourceId }}
          search={{ version: stringOf(versionId), start: numberOf(charStart), end: numberOf(charEnd) }}
          className="block truncate font-medium text-accent hover:underline"
        >
          {title}
        </Link>
      ) : (
        <p className="truncate font-medium">{title}</p>
      )}
      <p className="flex flex-wrap gap-x-3 text-muted text-xs tabular-nums">
        {Object.entries(SCORES).map(([key, label]) => {
          const value = numberOf(document[key]);
          return (
            value !== undefined && (
              <span key={key}>
                {label} <span className="font-medium text-ink">{score(value)}</span>
              </span>
            )
          );
        })}
      </p>
      {text !== undefined && <FoldedValue value={text} lines={4} />}
      {Object.keys(others).length > 0 && (
        <details>
          <summary className="rounded-sm text-muted text-xs hover:text-ink">Details</summary>
          <FoldedValue value={others} />
        </details>
      )}
    </div>
  );
}
