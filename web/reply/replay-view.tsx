import { X } from "lucide-react";
import { Card, Cards } from "../observability/cards.tsx";
import { Change, points } from "../scores/change.tsx";
import { Measured } from "../scores/marks.tsx";
import { SideCard } from "../scores/side-by-side.tsx";
import { type Column, Table } from "../scores/table.tsx";
import { IconButton } from "../ui/button.tsx";
import { Badge, Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { amount, duration, percent } from "../wording/measures.ts";
import type { Replay } from "./queries.ts";

type Side = Replay["original"];

const SHARE = { format: percent, changeFormat: points, better: "higher" } as const;
const neutral = (format: (value: number) => string) => ({ format, changeFormat: format, better: undefined });
const MEASURES = [
  { ...SHARE, name: "Overall score", of: ({ scores }: Side) => scores?.pack.overallScore },
  { ...SHARE, name: "Confidence", of: ({ confidence }: Side) => confidence },
  { ...SHARE, name: "Grounded claims", of: ({ scores }: Side) => scores?.claimRates.groundedClaimRate },
  { ...SHARE, name: "Citation coverage", of: ({ scores }: Side) => scores?.checks.citationCoverageRate },
  { ...SHARE, name: "Citation integrity", of: ({ scores }: Side) => scores?.checks.citationIntegrityRate },
  { ...SHARE, name: "Retrieval relevance", of: ({ scores }: Side) => scores?.checks.retrievalRelevanceProxy },
  { ...neutral(amount), name: "Sources cited", of: ({ scores }: Side) => scores?.citedSourceCount },
  { ...neutral(duration), name: "Latency", of: ({ latencyMs }: Side) => latencyMs },
];

const rowsOf = ({ original, replayed }: Replay) =>
  MEASURES.map((measure) => ({ ...measure, before: measure.of(original) ?? null, now: measure.of(replayed) ?? null }));

const COLUMNS: Column<ReturnType<typeof rowsOf>[number]>[] = [
  { name: "Score", cell: ({ name }) => name },
  { name: "Original", cell: ({ before, format }) => <Measured value={before} format={format} /> },
  { name: "Today", cell: ({ now, format }) => <Measured value={now} format={format} /> },
  {
    name: "Change",
    isMinor: true,
    cell: ({ before, now, changeFormat, better }) => (
      <Change by={before === null || now === null ? null : now - before} format={changeFormat} better={better} />
    ),
  },
];

export function ReplayView({ replay, onClose }: { replay: Replay; onClose(): void }) {
  const { original, replayed, isSameAnswer } = replay;
  const modelOf = ({ model }: Side) => original.model !== replayed.model && <Badge>{model ?? "Quoted"}</Badge>;
  return (
    <div className="rounded-2xl border bg-sunken p-3 md:p-4">
      <Section
        title={isSameAnswer ? "Replay: the same answer" : "Replay: the answer has changed"}
        description="Asked again with today's index and settings, and the asker's present permissions."
        action={
          <IconButton label="Close replay" onClick={onClose}>
            <X />
          </IconButton>
        }
      >
        {replayed.degradedStages.length > 0 && (
          <Notice tone="caution" className="mb-3">
            These stages did not run in the replay: {replayed.degradedStages.join(", ")}.
          </Notice>
        )}
        <Cards>
          <SideCard
            title="Original"
            badge={modelOf(original)}
            side={original}
            otherAnswer={replayed.answer}
            ownSource="Gone"
          />
          <SideCard
            title="Today"
            badge={modelOf(replayed)}
            side={replayed}
            otherAnswer={original.answer}
            ownSource="New"
          />
          <Card title="Scores">
            <Table label="Scores" rows={rowsOf(replay)} columns={COLUMNS} />
          </Card>
        </Cards>
      </Section>
    </div>
  );
}
