import { Fact, Facts } from "../ui/facts.tsx";
import { countOf } from "../wording/quantities.ts";
import type { SuiteCase } from "./queries.ts";

const listed = (items: string[] | undefined, separator = ", ") => items?.join(separator) || null;

export function Expectations({ of: one }: { of: SuiteCase }) {
  return (
    <Facts>
      <Fact label="Asked first">{listed(one.earlierQuestions, " · ")}</Fact>
      <Fact label="Must say">{one.expectAbstention && "That the documents do not answer it"}</Fact>
      <Fact label="Must state">
        {listed(
          one.requiredValues?.map((value) => [value].flat().join(" or ")),
          " · ",
        )}
      </Fact>
      <Fact label="Must cover">{listed(one.expectedPoints, " · ")}</Fact>
      <Fact label="Must cite at least">{one.minSources ? countOf(one.minSources, "source") : null}</Fact>
      <Fact label="Must cite one of">{listed(one.expectedSourcePrefixes)}</Fact>
      <Fact label="May cite only">{listed(one.allowedSources)}</Fact>
      <Fact label="Should retrieve">{listed(one.gold)}</Fact>
    </Facts>
  );
}
