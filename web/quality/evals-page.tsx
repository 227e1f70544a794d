import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMe } from "../backend/queries.ts";
import { RangePicker } from "../observability/range-picker.tsx";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { SuitesMode } from "../suites/suites-mode.tsx";
import { Page } from "../ui/page.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { GapsMode } from "./gaps-mode.tsx";
import { ProductionMode } from "./production-mode.tsx";
import { InScope } from "./replies-link.tsx";

const MODES = [
  { value: "production", label: "Production" },
  { value: "gaps", label: "Knowledge gaps" },
  { value: "suites", label: "Suites" },
] as const;
const VIEWS = { production: ProductionMode, gaps: GapsMode, suites: SuitesMode };

export function EvalsPage() {
  const { mode = "production", range } = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  if (useMe().role !== "admin") return <NotAllowedPage />;
  const View = VIEWS[mode];
  return (
    <Page isWide title="Evaluation" description="How good the answers are, for real questions and in test suites.">
      <div className="flex flex-wrap justify-between gap-2">
        <Segmented
          label="Mode"
          options={MODES}
          value={mode}
          onChange={(mode) => navigate({ search: { mode, range } })}
        />
        {mode !== "suites" && <RangePicker range={range} onChange={(range) => navigate({ search: { mode, range } })} />}
      </div>
      <div className="@container space-y-4">
        <InScope value={{ range }}>
          <View />
        </InScope>
      </div>
    </Page>
  );
}
