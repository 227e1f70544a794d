import "rapidoc";
import "./docs.css";
import { Download } from "lucide-react";
import { graphHeaders } from "../backend/tab-graph.ts";
import { Button } from "../ui/button.tsx";
import { useTitle } from "../ui/page.tsx";
import { useTheme } from "../ui/theme.ts";

const DOCUMENT = "/api/openapi.json";

/** A request that is tried here goes to the tab's graph, unless its form names another. */
function inTabGraph({ detail: { request } }: CustomEvent<{ request: { headers: Headers } }>): void {
  for (const [name, value] of Object.entries(graphHeaders()))
    if (!request.headers.has(name)) request.headers.set(name, value);
}

export function DocsPage() {
  const { shown } = useTheme();
  useTitle("API reference");
  return (
    <>
      <div className="flex h-14 shrink-0 items-center justify-between border-b px-4">
        <h1 className="font-semibold text-base">API reference</h1>
        <Button asChild size="small">
          <a href={DOCUMENT} download>
            <Download /> OpenAPI
          </a>
        </Button>
      </div>
      <rapi-doc
        class="min-h-0 w-full flex-1"
        spec-url={DOCUMENT}
        color-scheme={shown}
        primary-color={shown === "dark" ? "#abadff" : "#4444c8"}
        render-style="view"
        schema-style="table"
        sort-endpoints-by="none"
        show-header="false"
        allow-server-selection="false"
        allow-authentication="false"
        update-route="false"
        onbefore-try={inTabGraph}
      />
    </>
  );
}
