import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import { Children, type ReactNode } from "react";
import { useMe } from "../backend/queries.ts";
import { projectQuery } from "../backend/trace-queries.ts";

const TRAIL = "flex min-w-0 items-center gap-1 text-muted [&_svg]:size-3.5";
const STEP = "truncate rounded-sm py-0.5 hover:text-ink";

/** Each child is a link one step further down. */
export function Breadcrumb({ children }: { children: ReactNode }) {
  return (
    <nav aria-label="Breadcrumb" className={`${TRAIL} [&_a]:truncate [&_a]:py-0.5 [&_a]:hover:text-ink`}>
      {Children.map(
        children,
        (link) =>
          link && (
            <>
              {link}
              <ChevronRight />
            </>
          ),
      )}
    </nav>
  );
}

/** The way back to all projects, and to one if it is given. */
export function Trail({ projectId }: { projectId?: string }) {
  const { viewing } = useMe();
  if (viewing && !projectId) return null;
  return (
    <nav aria-label="Breadcrumb" className={TRAIL}>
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
