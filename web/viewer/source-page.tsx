import { useQuery } from "@tanstack/react-query";
import { useLocation, useParams, useSearch } from "@tanstack/react-router";
import { sourceQuery } from "../backend/queries.ts";
import { CopyButton } from "../ui/copy.tsx";
import { useTitle } from "../ui/page.tsx";
import { SourceView } from "./source-view.tsx";

export function SourcePage() {
  const { id } = useParams({ from: "/app/sources/$id" });
  const passage = useSearch({ from: "/app/sources/$id" });
  const link = location.origin + useLocation().href;
  useTitle(useQuery(sourceQuery(id, passage.version)).data?.source.title ?? "Source");
  return <SourceView id={id} {...passage} heading="h1" actions={<CopyButton label="Copy link" text={link} />} />;
}
