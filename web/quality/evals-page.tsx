import { useNavigate, useSearch } from "@tanstack/react-router";
import { useMe } from "../backend/queries.ts";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { SuitesMode } from "../suites/suites-mode.tsx";
import { Page } from "../ui/page.tsx";
import { Segmented } from "../ui/segmented.tsx";

const MODES = [
  { value: "production", label: "Production" },
  { value: "suites", label: "Suites" },
] as const;

export function EvalsPage() {
  const { mode = "production" } = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  if (useMe().role !== "admin") return <NotAllowedPage />;
  return (
    <Page
      isWide
      title="Evaluation"
      description="How good the answers are, for real questions and for your test suites."
    >
      <div>
        <Segmented label="Mode" options={MODES} value={mode} onChange={(mode) => navigate({ search: { mode } })} />
      </div>
      <div className="@container space-y-4">{mode === "suites" && <SuitesMode />}</div>
    </Page>
  );
}
