import { KeyRound, LoaderCircle } from "lucide-react";
import { useState } from "react";
import { NewKeyDialog } from "../account/key-section.tsx";
import type { Project } from "../backend/shapes.ts";
import { createProjectKey } from "../backend/trace-queries.ts";
import { Button } from "../ui/button.tsx";
import { Section } from "../ui/page.tsx";
import { SendingExamples } from "./sending-examples.tsx";

export function FirstTrace({ project }: { project: Project }) {
  const [isCreating, setCreating] = useState(false);
  const [apiKey, setApiKey] = useState<string>();

  async function createKey(name: string) {
    const created = await createProjectKey(project.id, name);
    setApiKey(created.key);
    return created;
  }

  const create = (
    <Button variant={apiKey ? "outline" : "primary"} onClick={() => setCreating(true)}>
      <KeyRound /> New key
    </Button>
  );
  return (
    <div className="mt-3 max-w-3xl">
      <Section
        title="Send your first trace"
        description="Create a key, then run this in your application."
        action={create}
      >
        <SendingExamples apiKey={apiKey} />
        <p className="mt-4 flex items-center gap-2 text-muted">
          <LoaderCircle className="text-accent motion-safe:animate-spin" /> Waiting for it. This page updates by itself.
        </p>
      </Section>
      {isCreating && <NewKeyDialog onCreate={createKey} onClose={() => setCreating(false)} />}
    </div>
  );
}
