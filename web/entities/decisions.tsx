import { CircleHelp, Merge, Split, Undo2, Unlink } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";
import { localDate } from "../wording/dates.ts";
import { countOf } from "../wording/quantities.ts";
import { type Review, routes, useDecision } from "./queries.ts";

const PAIRS_SHOWN = 5;
const KINDS = {
  merge: { icon: Merge, done: "Merged" },
  split: { icon: Split, done: "Split off" },
  apart: { icon: Unlink, done: "Kept apart" },
};

/** Wraps, since the difference between two long names is often at their end. */
function Names({ names }: { names: { label: string }[] }) {
  const [first, second] = names;
  return (
    <span className="wrap-anywhere whitespace-normal">
      {first?.label}
      {second && <span className="font-normal text-muted"> and </span>}
      {second?.label}
    </span>
  );
}

export function PairList({ pairs, total }: Pick<Review, "pairs"> & { total: number }) {
  const rest = total > PAIRS_SHOWN ? ` These are the closest of ${countOf(total, "pair")}.` : "";
  return (
    <Section title="Awaiting a decision" description={`Names that may be one thing.${rest}`}>
      <Rows>
        {pairs.slice(0, PAIRS_SHOWN).map((pair) => (
          <PairRow key={pair.names.map(({ key }) => key).join(" ")} {...pair} />
        ))}
      </Rows>
    </Section>
  );
}

function PairRow({ names, similarity }: Review["pairs"][number]) {
  const [firstKey = "", secondKey = ""] = names.map(({ key }) => key);
  const merge = useDecision(() => routes.merge.$post({ json: { firstKey, secondKey } }));
  const part = useDecision(() => routes.apart.$post({ json: { firstKey, secondKey } }));
  const type = names.find((name) => name.type !== "Other")?.type ?? "Other";
  const passages = names.reduce((sum, { chunks }) => sum + chunks, 0);
  const detail = `${type} · ${countOf(passages, "passage")} · similarity ${similarity.toFixed(2)}`;
  return (
    <Row lead={<CircleHelp />} title={<Names names={names} />} detail={detail}>
      <Button size="small" {...merge}>
        Merge
      </Button>
      <Button size="small" variant="ghost" {...part}>
        Keep apart
      </Button>
    </Row>
  );
}

export function DecisionList({ decisions }: Pick<Review, "decisions">) {
  return (
    <Section title="Decisions" description="The latest first. They override every automatic merge.">
      <Rows>
        {decisions.map((decision) => (
          <DecisionRow key={decision.id} {...decision} />
        ))}
      </Rows>
    </Section>
  );
}

function DecisionRow({ id, kind, names, email, at }: Review["decisions"][number]) {
  const undo = useDecision(() => routes.decisions[":id"].$delete({ param: { id: String(id) } }));
  const { icon: Icon, done } = KINDS[kind];
  return (
    <Row lead={<Icon />} title={<Names names={names} />} detail={`${done} by ${email}, ${localDate(at)}`}>
      <Button size="small" variant="ghost" {...undo}>
        <Undo2 /> Undo
      </Button>
    </Row>
  );
}
