import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { ChevronDown, FlaskConical } from "lucide-react";
import { toast } from "sonner";
import { bodyOf } from "../backend/client.ts";
import { refreshSuites, suitesQuery } from "../suites/queries.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { type ReplyDetail, replyApi } from "./queries.ts";

/** One press makes the reply a case of the default suite. The menu beside it offers the others. */
export function AddToSuite({ detail: { id, graph } }: { detail: ReplyDetail }) {
  const navigate = useNavigate();
  const suites = useQuery(suitesQuery).data?.filter((suite) => suite.graph === graph && !suite.isFromFile) ?? [];
  const add = useMutation({
    mutationFn: (suiteId?: string) => bodyOf(replyApi.case.$post({ param: { id }, json: { suiteId } })),
    onError: toastFailure,
    async onSuccess(added) {
      await refreshSuites();
      const search = { mode: "suites", suite: added.suiteId, view: "cases", edit: added.case.id } as const;
      toast.success(`${added.isNew ? "Added to" : "Already in"} ${added.suiteName}`, {
        description: "Check that it expects the right answer.",
        action: { label: "Edit case", onClick: () => navigate({ to: "/admin/evals", search }) },
        duration: 10_000,
      });
    },
  });
  const others = (
    <Button variant="primary" aria-label="Choose a suite" className="rounded-s-none px-2">
      <ChevronDown />
    </Button>
  );
  return (
    <div className="flex gap-px">
      <Button
        variant="primary"
        title="Every admin can read a suite's questions."
        className={suites.length > 0 ? "rounded-e-none" : ""}
        busy={add.isPending}
        onClick={() => add.mutate(undefined)}
      >
        {!add.isPending && <FlaskConical />} Make a case
      </Button>
      {suites.length > 0 && (
        <Menu trigger={others}>
          {suites.map((suite) => (
            <MenuItem key={suite.id} onSelect={() => add.mutate(suite.id)}>
              <span className="max-w-64 truncate">Add to {suite.name}</span>
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}
