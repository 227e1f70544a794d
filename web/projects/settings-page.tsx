import { useQuery } from "@tanstack/react-query";
import { Navigate, useNavigate, useParams } from "@tanstack/react-router";
import { useState } from "react";
import { KeySection } from "../account/key-section.tsx";
import { queryClient } from "../backend/queries.ts";
import {
  createProjectKey,
  projectApi,
  projectQuery,
  projectsQuery,
  refreshProjects,
} from "../backend/trace-queries.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { NoRows, Page, Section } from "../ui/page.tsx";
import { Pending } from "../ui/states.tsx";
import { Members } from "./members.tsx";
import { SendingExamples } from "./sending-examples.tsx";
import { Trail } from "./trail.tsx";

export function SettingsPage() {
  const { projectId } = useParams({ from: "/app/traces/$projectId/settings" });
  const navigate = useNavigate();
  const query = useQuery(projectQuery(projectId));
  const [isDeleting, setDeleting] = useState(false);
  const project = query.data;
  if (!project) return <Pending query={query} className="p-10" />;
  if (!project.mayManage) return <Navigate to="/traces/$projectId" params={{ projectId }} replace />;

  async function leave() {
    await queryClient.invalidateQueries({ ...projectsQuery, exact: true, refetchType: "all" });
    await navigate({ to: "/traces", replace: true });
    queryClient.removeQueries(projectQuery(projectId));
  }

  const remove = (
    <Button size="small" className="text-danger" onClick={() => setDeleting(true)}>
      Delete project
    </Button>
  );
  return (
    <Page title="Project settings" trail={<Trail projectId={projectId} />}>
      <Members project={project} onLeft={leave} />
      <KeySection
        title="Keys"
        description="A key can send traces to this project, and read nothing."
        keys={project.keys}
        onCreate={(name) => createProjectKey(projectId, name)}
        onRevoke={(keyId) => projectApi.keys[":keyId"].$delete({ param: { projectId, keyId } }).then(refreshProjects)}
      >
        <NoRows>No keys yet.</NoRows>
      </KeySection>
      <Section title="Sending traces">
        <SendingExamples />
      </Section>
      <Section title="Delete" description="Removes the project with its traces and keys." action={remove}>
        {isDeleting && (
          <ConfirmDialog
            title={`Delete “${project.name}”?`}
            description="Its traces are deleted for every member, and its keys stop working. This cannot be undone."
            action="Delete"
            onConfirm={() => projectApi.$delete({ param: { projectId } }).then(leave)}
            onClose={() => setDeleting(false)}
          />
        )}
      </Section>
    </Page>
  );
}
