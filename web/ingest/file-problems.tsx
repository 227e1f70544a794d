import { useVirtualizer } from "@tanstack/react-virtual";
import { CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { CopyButton } from "../ui/copy.tsx";
import { Row } from "../ui/page.tsx";

export interface FileProblem {
  name: string;
  outcome: "failed" | "skipped";
  reason: string;
}

const LINE_HEIGHT = 20;

interface Props {
  title: string;
  /** The other outcomes, such as `added`. */
  counts?: Record<string, number>;
  problems: FileProblem[];
  children?: ReactNode;
}

/** How some files ended, and below it each one that was not read, with its cause. */
export function ProblemsRow({ title, counts, problems, children }: Props) {
  const { failed = [], skipped = [] } = Object.groupBy(problems, ({ outcome }) => outcome);
  const listed = [failed, skipped].flatMap(rarestFirst);
  const summary = Object.entries({ ...counts, failed: failed.length, skipped: skipped.length })
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count.toLocaleString("en")} ${outcome}`)
    .join(", ");
  if (listed.length === 0)
    return <Row lead={<CircleCheck className="text-good" />} title={title} detail={summary || "Done"} />;
  return (
    <Row
      lead={failed.length > 0 ? <TriangleAlert className="text-caution" /> : <Info />}
      title={title}
      detail={summary}
      below={<FileProblems label={`${title}: files that were not read`} problems={listed} />}
    >
      <CopyButton
        label="Copy the list"
        text={listed.map(({ name, outcome, reason }) => `${name}\t${outcome}\t${reason}`).join("\n")}
      />
      {children}
    </Row>
  );
}

/** So that one key file is not lost among a thousand videos. */
function rarestFirst(problems: FileProblem[]): FileProblem[] {
  return [...Map.groupBy(problems, ({ reason }) => reason).values()].sort((a, b) => a.length - b.length).flat();
}

/** The list scrolls, and may be of any length. */
function FileProblems({ label, problems }: { label: string; problems: FileProblem[] }) {
  const scroller = useRef<HTMLElement>(null);
  const lines = useVirtualizer({
    count: problems.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 20,
  });
  return (
    <section
      ref={scroller}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable from the keyboard
      tabIndex={0}
      className="max-h-48 basis-full overflow-y-auto text-muted text-xs sm:ms-11"
    >
      <ul className="relative" style={{ height: lines.getTotalSize() }}>
        {lines.getVirtualItems().map(({ index, start }) => {
          const problem = problems[index];
          return (
            <li
              key={index}
              ref={lines.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={problems.length}
              className="wrap-anywhere absolute inset-x-0 leading-5"
              style={{ top: start }}
            >
              <bdi className="font-medium text-ink">{problem?.name}</bdi>{" "}
              <span className={problem?.outcome === "failed" ? "text-danger" : undefined}>
                {problem?.outcome}: {problem?.reason}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
