import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { useMe } from "../backend/queries.ts";
import { projectQuery } from "../backend/trace-queries.ts";

const STEP = "truncate rounded-sm py-0.5 hover:text-ink";

/** The way back to all projects, and to one if it is given. */
export function Trail({ projectId }: { projectId?: string }) {
  const { viewing } = useMe();
  if (viewing && !projectId) return null;
  return (
    <nav aria-label="Breadcrumb" className="flex min-w-0 items-center gap-1 text-muted [&_svg]:size-3.5">
      {!viewing && (
        <>
          <Link to="/traces" activeOptions={{ exact: true }} className={`${STEP} shrink-0`}>
            Traces
          </Link>
          <ChevronRight />
        </>
      )}
      {projectId && <ProjectStep projectId={projectId} />}
    </nav>
  );
}

function ProjectStep({ projectId }: { projectId: string }) {
  const { data } = useQuery(projectQuery(projectId));
  return (
    <>
      <Link to="/traces/$projectId" params={{ projectId }} activeOptions={{ exact: true }} className={STEP}>
        {data?.name ?? "Project"}
      </Link>
      <ChevronRight />
    </>
  );
}
