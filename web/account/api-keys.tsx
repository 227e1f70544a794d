import { queryOptions, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { api, bodyOf } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import { NoRows } from "../ui/page.tsx";
import { ErrorState, Skeleton } from "../ui/states.tsx";
import { KeySection } from "./key-section.tsx";

const keysQuery = queryOptions({ queryKey: ["keys"], queryFn: async () => (await bodyOf(api.keys.$get())).keys });
const refreshKeys = () => queryClient.invalidateQueries(keysQuery);

export function ApiKeys() {
  const { data: keys, error, isPending, refetch } = useQuery(keysQuery);
  return (
    <KeySection
      title="API keys"
      description="A key acts as you, and reads only what you can."
      keys={keys ?? []}
      onCreate={(name) => bodyOf(api.keys.$post({ json: { name } })).finally(refreshKeys)}
      onRevoke={(id) => api.keys[":id"].$delete({ param: { id } }).then(refreshKeys)}
    >
      {isPending && <Skeleton lines={2} />}
      {error && <ErrorState error={error} onRetry={refetch} />}
      {keys && (
        <NoRows>
          No keys yet. The{" "}
          <Link to="/docs" preload={false} className="text-accent underline underline-offset-2">
            API reference
          </Link>{" "}
          shows what one can do.
        </NoRows>
      )}
    </KeySection>
  );
}
