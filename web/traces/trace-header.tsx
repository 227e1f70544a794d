import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate } from "@tanstack/react-router";
import { Download, FileJson, FlaskConical, Trash2 } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../backend/queries.ts";
import type { Trace, TraceAddress } from "../backend/shapes.ts";
import { projectQuery, refreshTraces, traceApi, traceQuery } from "../backend/trace-queries.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { Fact, Facts } from "../ui/facts.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { localTime } from "../wording/dates.ts";
import { cost, duration } from "../wording/measures.ts";
import { Masking } from "./masking.tsx";
import { StatusBadge } from "./status-badge.tsx";
import { TokenFact } from "./token-fact.tsx";

export function TraceHeader({ address, trace }: { address: TraceAddress; trace: Trace }) {
  const { projectId } = address;
  const project = useQuery(projectQuery(projectId)).data;
  const filterLink = (filter: "session" | "user" | "environment", value: string | null) =>
    value && (
      <Link
        to="/traces/$projectId"
        params={{ projectId }}
        search={{ [filter]: value }}
        title={`All traces of this ${filter}`}
        className="block max-w-48 truncate text-accent hover:underline"
      >
        {value}
      </Link>
    );
  return (
    <header className="space-y-2.5 px-4 pb-3.5">
      <div className="flex items-center gap-1">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3">
          <h1 title={trace.name} className="truncate font-semibold text-xl tracking-tight">
            {trace.name || "Unnamed"}
          </h1>
          <StatusBadge {...trace} />
        </div>
        <Downloads address={address} />
        <CopyButton label="Copy trace id" text={trace.traceId} />
        {project?.mayManage && <DeleteButton address={address} />}
      </div>
      <Facts>
        <Fact label="Started">{localTime(trace.startTime)}</Fact>
        <Fact label="Duration">{duration(trace.durationMs)}</Fact>
        <TokenFact usage={trace.usage} />
        <Fact label="Cost">{cost(trace)}</Fact>
        <Fact label="Session">{filterLink("session", trace.sessionId)}</Fact>
        <Fact label="User">{filterLink("user", trace.userId)}</Fact>
        <Fact label="Environment">{filterLink("environment", trace.environment)}</Fact>
      </Facts>
      <Masking
        noun="trace"
        isMasked={trace.isMasked}
        reveals={trace.reveals}
        onReveal={(reason) => traceApi.reveal.$post({ param: address, json: { reason } }).then(refreshTraces)}
      />
    </header>
  );
}

function Downloads({ address }: { address: TraceAddress }) {
  const linkTo = (as: "trace" | "case") => traceApi.export.$path({ param: address, query: { as } });
  return (
    <Menu
      trigger={
        <Button size="small" className="max-sm:px-2">
          <Download /> <span className="max-sm:sr-only">Download</span>
        </Button>
      }
    >
      <MenuItem asChild>
        <a download href={linkTo("trace")}>
          <FileJson /> Trace file
        </a>
      </MenuItem>
      <MenuItem asChild>
        <a download href={linkTo("case")}>
          <FlaskConical /> Eval case
        </a>
      </MenuItem>
    </Menu>
  );
}

function DeleteButton({ address }: { address: TraceAddress }) {
  const navigate = useNavigate();
  const [isAsking, setAsking] = useState(false);
  async function remove() {
    await traceApi.$delete({ param: address });
    queryClient.removeQueries({ queryKey: ["trace", "list"] });
    await navigate({ to: "/traces/$projectId", params: { projectId: address.projectId }, replace: true });
    queryClient.removeQueries(traceQuery(address));
  }
  return (
    <>
      <IconButton label="Delete trace" onClick={() => setAsking(true)}>
        <Trash2 />
      </IconButton>
      {isAsking && (
        <ConfirmDialog
          title="Delete this trace?"
          description="It is deleted for every member of the project. This cannot be undone."
          action="Delete"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
