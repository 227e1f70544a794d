import { ChevronDown, ChevronUp } from "lucide-react";
import { mainInput } from "../shell/shortcuts.ts";
import { IconButton } from "../ui/button.tsx";
import { SearchInput } from "../ui/fields.tsx";
import { amount } from "../wording/measures.ts";
import { countOf } from "../wording/quantities.ts";
import { nextOf, type SpanNode } from "./outline.ts";

export function isNamed({ span }: SpanNode, text: string): boolean {
  const sought = text.trim().toLowerCase();
  return sought !== "" && span.name.toLowerCase().includes(sought);
}

interface Props {
  nodes: SpanNode[];
  selected: SpanNode;
  text: string;
  onText(text: string): void;
  onFound(node: SpanNode | undefined): void;
}

export function SpanFinder({ nodes, selected, text, onText, onFound }: Props) {
  const matches = text ? nodes.filter((node) => isNamed(node, text)) : [];
  const position = matches.indexOf(selected) + 1;
  const step = (direction: 1 | -1) => onFound(nextOf(matches, selected.index, direction));
  return (
    <div className="flex min-w-0 flex-1 basis-44 items-center">
      <div className="min-w-0 max-w-64 flex-1">
        <SearchInput
          {...mainInput}
          label="Find a span"
          placeholder={`Find in ${countOf(nodes.length, "span")}`}
          className="h-8 border-line"
          value={text}
          onChange={({ target: { value } }) => {
            onText(value);
            onFound(nodes.find((node) => isNamed(node, value)));
          }}
          onKeyDown={(event) => event.key === "Enter" && step(event.shiftKey ? -1 : 1)}
        />
      </div>
      <p role="status" className="shrink-0 px-2 text-muted text-xs tabular-nums empty:p-0">
        {text &&
          (position > 0
            ? `${amount(position)} of ${amount(matches.length)}`
            : countOf(matches.length, "match", "matches"))}
      </p>
      {matches.length > 0 && (
        <>
          <IconButton label="Previous match" onClick={() => step(-1)}>
            <ChevronUp />
          </IconButton>
          <IconButton label="Next match" onClick={() => step(1)}>
            <ChevronDown />
          </IconButton>
        </>
      )}
    </div>
  );
}
