import { Link } from "@tanstack/react-router";
import { Check, ChevronDown, History, Plus } from "lucide-react";
import type { SessionTrace } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { Badge } from "../ui/notice.tsx";
import { Popover } from "../ui/popover.tsx";
import { SessionList } from "./session-list.tsx";

interface Props {
  sessionId: string | undefined;
  traces: SessionTrace[];
  open: SessionTrace | undefined;
  /** Another question is about to take the place of one that is being asked. */
  onLeave(): void;
}

export function SessionBar({ sessionId, traces, open, onLeave }: Props) {
  return (
    <div className="flex h-14 shrink-0 items-center gap-1 border-b pr-3 pl-4">
      <h1 className="mr-auto font-semibold text-base">Studio</h1>
      {sessionId && open && traces.length > 1 && (
        <Menu
          trigger={
            <Button variant="ghost" size="small">
              Question {traces.indexOf(open) + 1} of {traces.length} <ChevronDown />
            </Button>
          }
        >
          {traces.map(({ id, query, search }) => (
            <MenuItem key={id} asChild className="w-96 max-w-[calc(100vw-2rem)]">
              <Link to="/studio/$sessionId" params={{ sessionId }} search={{ question: id }}>
                <Check className={id === open.id ? "" : "invisible"} />
                <span className="flex-1 truncate">{query}</span>
                {!search && <Badge>Withdrawn</Badge>}
              </Link>
            </MenuItem>
          ))}
        </Menu>
      )}
      <Popover
        key={sessionId}
        label="Sessions"
        trigger={
          <IconButton label="Sessions">
            <History />
          </IconButton>
        }
      >
        <SessionList />
      </Popover>
      <IconButton asChild label="New session">
        <Link to="/studio" activeOptions={{ exact: true }} onClick={onLeave}>
          <Plus />
        </Link>
      </IconButton>
    </div>
  );
}
