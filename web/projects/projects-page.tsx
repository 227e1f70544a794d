import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, Navigate, useNavigate } from "@tanstack/react-router";
import { ChartNoAxesGantt, ChevronRight, Plus, Server } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "../backend/client.ts";
import { useMe } from "../backend/queries.ts";
import type { Project } from "../backend/shapes.ts";
import { OWN_PROJECT, projectsQuery, refreshProjects } from "../backend/trace-queries.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { Page, Rows } from "../ui/page.tsx";
import { EmptyState, Pending } from "../ui/states.tsx";
import { describeProject } from "./describe-project.ts";

export function ProjectsPage() {
  const { role, viewing } = useMe();
  const query = useQuery(projectsQuery);
  const [isCreating, setCreating] = useState(false);
  const projects = query.data;
  if (viewing && projects?.[0])
    return <Navigate to="/traces/$projectId" params={{ projectId: projects[0].id }} replace />;

  const isEmpty = projects?.every(({ id }) => id === OWN_PROJECT);
  const create = role !== "viewer" && (
    <Button variant="primary" onClick={() => setCreating(true)}>
      <Plus /> New project
    </Button>
  );
  return (
    <Page
      title="Traces"
      description="Every step that your agents take, by project."
      action={isEmpty === false && create}
    >
      {!projects && <Pending query={query} />}
      {projects && projects.length > 0 && (
        <Rows>
          {projects.map((project) => (
            <ProjectRow key={project.id} {...project} />
          ))}
        </Rows>
      )}
      {isEmpty && (
        <EmptyState icon={ChartNoAxesGantt} title="Trace your first agent" action={create}>
          A project collects an application's model calls, tools and retrievals, with their timings, tokens and cost.{" "}
          {create
            ? "Anything that speaks OpenTelemetry can send them."
            : "Ask a project's member to add you to theirs."}
        </EmptyState>
      )}
      {isCreating && <NewProjectDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}

function ProjectRow(project: Pick<Project, "id" | "name" | "isMember">) {
  return (
    <li className="group">
      <Link
        to="/traces/$projectId"
        params={{ projectId: project.id }}
        className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-hover group-first:rounded-t-xl group-last:rounded-b-xl"
      >
        <span className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
          {project.id === OWN_PROJECT ? <Server /> : <ChartNoAxesGantt />}
        </span>
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{project.name}</span>
          <span className="mt-0.5 block text-muted text-xs">{describeProject(project) ?? "You are a member."}</span>
        </span>
        <ChevronRight className="text-muted" />
      </Link>
    </li>
  );
}

function NewProjectDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const create = useMutation({
    mutationFn: (name: string) => bodyOf(api.projects.$post({ json: { name } })),
    onSuccess: ({ id }) => navigate({ to: "/traces/$projectId", params: { projectId: id } }).then(refreshProjects),
  });
  return (
    <Dialog
      title="New project"
      description="Name it after the application that will send its traces."
      onClose={onClose}
    >
      <form className="space-y-3" onSubmit={submitting((field) => create.mutate(field("name").trim()))}>
        <Field label="Name" name="name" maxLength={80} pattern=".*\S.*" autoComplete="off" required />
        <FormActions label="Create project" mutation={create} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
