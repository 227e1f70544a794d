import { useMutation } from "@tanstack/react-query";
import { api, bodyOf } from "../backend/client.ts";
import { useSwitchGraph } from "../shell/use-graphs.ts";
import { Button } from "../ui/button.tsx";
import { toastFailure } from "../ui/toasts.tsx";

const POLL_MS = 400;
const MOST_POLLS = 150;

/** For admins. Installs the demo, and moves to its graph as soon as that can be searched. */
export function TryDemo() {
  const switchGraph = useSwitchGraph();
  const install = useMutation({
    async mutationFn() {
      const { graph, jobId } = await bodyOf(api.seed.$post());
      await untilDone(jobId);
      await switchGraph({ name: graph });
    },
    onError: toastFailure,
  });
  return (
    <Button busy={install.isPending} onClick={() => install.mutate()}>
      Try a demo company
    </Button>
  );
}

async function untilDone(id: string): Promise<void> {
  for (let polls = 0; polls < MOST_POLLS; polls++) {
    const { state, error } = await bodyOf(api.jobs[":id"].$get({ param: { id } }));
    if (state === "done") return;
    if (error) throw new Error(error);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error("The demo is still waiting for a worker. It will appear among your graphs once it is indexed.");
}
