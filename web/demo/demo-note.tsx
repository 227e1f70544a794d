import { useState } from "react";
import { api } from "../backend/client.ts";
import { graphsQuery, queryClient, refreshSources, useMe } from "../backend/queries.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { Notice } from "../ui/notice.tsx";

async function removeDemo(): Promise<void> {
  await api.seed.$delete();
  await Promise.all([refreshSources(), queryClient.invalidateQueries(graphsQuery)]);
}

export function DemoNote() {
  const [isRemoving, setRemoving] = useState(false);
  const remove = useMe().role === "admin" && (
    <Button size="small" onClick={() => setRemoving(true)}>
      Remove the demo
    </Button>
  );
  return (
    <>
      <Notice action={remove}>Fernhollow Logistics is a fictional company. Its people and figures are invented.</Notice>
      {isRemoving && (
        <ConfirmDialog
          title="Remove the demo?"
          description="Its documents, its golden cases and their runs are deleted for everyone. You can install it again."
          action="Remove"
          onConfirm={removeDemo}
          onClose={() => setRemoving(false)}
        />
      )}
    </>
  );
}
