import { useNavigate, useSearch } from "@tanstack/react-router";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Card, Nothing } from "../observability/cards.tsx";
import { usePaged } from "../scores/use-paged.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { CaseDialog } from "./case-dialog.tsx";
import { Expectations } from "./expectations.tsx";
import { refreshSuites, type Suite, suiteApi } from "./queries.ts";

export function CaseList({ suite: { id, cases, isFromFile } }: { suite: Suite }) {
  const search = useSearch({ from: "/app/admin/evals" });
  const navigate = useNavigate({ from: "/admin/evals" });
  const [isAdding, setAdding] = useState(false);
  const [removedId, setRemovedId] = useState<string>();
  const edit = (edit?: string) => navigate({ search: { ...search, edit }, replace: true, resetScroll: false });
  const remove = (caseId: string) =>
    suiteApi.cases[":caseId"].$delete({ param: { id, caseId: encodeURIComponent(caseId) } }).then(refreshSuites);
  const { shown, pager } = usePaged(cases, 50);
  const edited = !isFromFile && cases.find((one) => one.id === search.edit);
  const add = (
    <Button size="small" className="text-ink" onClick={() => setAdding(true)}>
      <Plus /> Add case
    </Button>
  );
  return (
    <Card title="Cases" aside={isFromFile ? "They are edited in the suite's file" : add}>
      {cases.length === 0 && <Nothing>Add a case here, or make one from any reply.</Nothing>}
      <ul className="divide-y">
        {shown.map((one) => (
          <li key={one.id} className="flex items-start gap-1 py-3 last:pb-0">
            <div className="min-w-0 flex-1 space-y-2 [&_dd]:font-normal">
              <p dir="auto" className="font-medium">
                {one.question} <span className="ms-1 font-normal text-muted text-xs">{one.id}</span>
              </p>
              <Expectations of={one} />
            </div>
            {!isFromFile && (
              <>
                <IconButton label={`Edit ${one.id}`} onClick={() => edit(one.id)}>
                  <Pencil />
                </IconButton>
                <IconButton label={`Remove ${one.id}`} onClick={() => setRemovedId(one.id)}>
                  <Trash2 />
                </IconButton>
              </>
            )}
          </li>
        ))}
      </ul>
      {pager}
      {edited && <CaseDialog key={edited.id} suiteId={id} edited={edited} onClose={() => edit()} />}
      {isAdding && <CaseDialog suiteId={id} onClose={() => setAdding(false)} />}
      {removedId && (
        <ConfirmDialog
          title={`Remove ${removedId}?`}
          description="Earlier runs keep their results for it."
          action="Remove"
          onConfirm={() => remove(removedId)}
          onClose={() => setRemovedId(undefined)}
        />
      )}
    </Card>
  );
}
