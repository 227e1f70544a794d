import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { queryClient } from "../backend/queries.ts";
import type { Session } from "../backend/shapes.ts";
import { IconButton } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { Pending } from "../ui/states.tsx";
import { timeAgo } from "../wording/quantities.ts";
import { sessionsQuery, tracesQuery } from "./queries.ts";
import { deleteSession } from "./use-session.ts";

export function SessionList() {
  const query = useQuery(sessionsQuery);
  const [deleting, setDeleting] = useState<Session>();
  const openId = useParams({ strict: false }).sessionId;
  const navigate = useNavigate();
  if (!query.data) return <Pending query={query} className="p-2" />;

  async function remove({ id }: Session) {
    await deleteSession(id);
    if (id === openId) await navigate({ to: "/studio", replace: true });
    queryClient.removeQueries(tracesQuery(id));
    await queryClient.invalidateQueries(sessionsQuery);
  }

  const sessions = query.data.filter(({ title }) => title !== null);
  return (
    <>
      {sessions.length === 0 && <p className="p-2 text-muted text-xs">Your sessions will appear here.</p>}
      <ul aria-label="Sessions">
        {sessions.map((session) => (
          <li key={session.id} className="flex items-center rounded-lg hover:bg-hover has-aria-[current=page]:bg-hover">
            <Link
              to="/studio/$sessionId"
              params={{ sessionId: session.id }}
              title={session.title ?? undefined}
              className="min-w-0 flex-1 rounded-lg px-2 py-1.5 -outline-offset-2"
            >
              <span className="block truncate">{session.title}</span>
              <span className="block text-muted text-xs">{timeAgo(Date.now() - Date.parse(session.updatedAt))}</span>
            </Link>
            <IconButton label={`Delete ${session.title}`} onClick={() => setDeleting(session)}>
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ul>
      {deleting && (
        <ConfirmDialog
          title="Delete this session?"
          description={`“${deleting.title}” and its other questions will be gone for good.`}
          action="Delete"
          onConfirm={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </>
  );
}
