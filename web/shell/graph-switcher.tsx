import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, ChevronsUpDown, Database, Plus } from "lucide-react";
import { useState } from "react";
import { graphsQuery, useMe } from "../backend/queries.ts";
import { useTabGraph } from "../backend/tab-graph.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { countOf } from "../wording/quantities.ts";
import { useSwitchGraph } from "./use-graphs.ts";

export function GraphSwitcher() {
  const mayStart = useMe().role !== "viewer";
  const current = useTabGraph();
  const { data, refetch } = useQuery(graphsQuery);
  const [isStarting, setStarting] = useState(false);
  const switching = useMutation({ mutationFn: useSwitchGraph(), onError: toastFailure });
  if (!data || !current) return null;

  // An empty graph is listed only while it is the last one chosen, in any tab.
  const isListed = data.graphs.some(({ name }) => name === current);
  const graphs = isListed ? data.graphs : [...data.graphs, { name: current, sources: 0, passages: 0 }];
  if (graphs.length === 1 && !mayStart) return null;

  const label = `Graph: ${current}`;
  const trigger =
    graphs.length === 1 ? (
      <IconButton label={label} className="ml-auto">
        <Database />
      </IconButton>
    ) : (
      <Button aria-label={label} busy={switching.isPending} className="mb-2 w-full justify-start gap-2.5 px-2.5">
        {!switching.isPending && <Database className="text-muted" />}
        <span className="truncate">{current}</span>
        <ChevronsUpDown className="ml-auto text-muted" />
      </Button>
    );

  return (
    <>
      <Menu trigger={trigger} onOpen={refetch}>
        {graphs.map(({ name, sources, passages }) => (
          <MenuItem
            key={name}
            role="menuitemradio"
            aria-checked={name === current}
            className="h-auto w-58 py-1.5"
            onSelect={() => name !== current && switching.mutate({ name })}
          >
            <Check className={name === current ? "" : "invisible"} />
            <span className="min-w-0">
              <span className="block truncate font-medium">{name}</span>
              <span className="block text-muted text-xs">
                {countOf(sources, "document")} · {countOf(passages, "passage")}
              </span>
            </span>
          </MenuItem>
        ))}
        {mayStart && (
          <MenuItem onSelect={() => setStarting(true)}>
            <Plus /> New graph
          </MenuItem>
        )}
      </Menu>
      {isStarting && <StartDialog onClose={() => setStarting(false)} />}
    </>
  );
}

function StartDialog({ onClose }: { onClose(): void }) {
  const start = useMutation({ mutationFn: useSwitchGraph(), onSuccess: onClose });
  return (
    <Dialog
      title="New graph"
      description="A graph has its own documents, entities and chats. A search never crosses from one to another."
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={submitting((field) => start.mutate({ name: field("name").trim(), create: true }))}
      >
        <Field label="Name" name="name" hint="Letters, digits, dots, dashes and underscores." maxLength={64} required />
        <FormActions label="Start graph" mutation={start} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
