import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useMe } from "../backend/queries.ts";
import type { Project } from "../backend/shapes.ts";
import { projectApi, refreshProjects, refreshTraces } from "../backend/trace-queries.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { Input, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";

export function Members({ project: { id, members }, onLeft }: { project: Project; onLeft(): Promise<void> }) {
  const me = useMe();
  const [removing, setRemoving] = useState<Project["members"][number]>();
  const emails = members.map(({ email }) => email);

  async function save(members: string[]) {
    await projectApi.members.$put({ param: { projectId: id }, json: { members } });
    await refreshTraces();
    await (members.includes(me.email) || me.role === "admin" ? refreshProjects() : onLeft());
  }
  const add = useMutation({ mutationFn: (email: string) => save([...emails, email]) });

  return (
    <Section title="Members" description="They see every trace in full. Changes here are audited.">
      <div className="space-y-3">
        <Rows>
          {members.map(({ name, email }) => (
            <Row key={email} lead={<Avatar name={name} />} title={name} detail={<p className="truncate">{email}</p>}>
              {members.length > 1 && (
                <Button
                  variant="ghost"
                  size="small"
                  aria-label={`Remove ${name}`}
                  onClick={() => setRemoving({ name, email })}
                >
                  Remove
                </Button>
              )}
            </Row>
          ))}
        </Rows>
        <form
          className="flex gap-2"
          onSubmit={submitting((field, form) => add.mutate(field("email"), { onSuccess: () => form.reset() }))}
        >
          <Input
            type="email"
            name="email"
            aria-label="Email of a new member"
            placeholder="Email of a new member"
            autoComplete="off"
            required
          />
          <Button type="submit" busy={add.isPending}>
            Add
          </Button>
        </form>
        <FormError error={add.error} />
      </div>
      {removing && (
        <ConfirmDialog
          title={removing.email === me.email ? "Leave this project?" : `Remove ${removing.name}?`}
          description="Only members can read the project's traces in full."
          action="Remove"
          onConfirm={() => save(emails.filter((email) => email !== removing.email))}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Section>
  );
}
