import { useMe } from "../backend/queries.ts";
import { Page } from "../ui/page.tsx";
import { Activity } from "./activity.tsx";
import { DropZone } from "./drop-zone.tsx";
import { SourceList } from "./source-list.tsx";

export function IngestPage() {
  const mayAdd = useMe().role !== "viewer";
  const description = mayAdd
    ? "Add documents, and choose who can get answers from them."
    : "The documents that your answers come from. Members and admins can add more.";
  return (
    <Page title="Sources" description={description}>
      {mayAdd && <DropZone />}
      {mayAdd && <Activity />}
      <SourceList />
    </Page>
  );
}
