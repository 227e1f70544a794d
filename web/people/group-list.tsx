import { Pencil, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { api } from "../backend/client.ts";
import { refreshPeople, refreshSources } from "../backend/queries.ts";
import type { People } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { NoRows, Row, Rows, Section } from "../ui/page.tsx";
import { countOf } from "../wording/quantities.ts";
import { GroupDialog } from "./group-dialog.tsx";

export function GroupList({ groups, users }: Pick<People, "groups" | "users">) {
  const [editing, setEditing] = useState<{ group?: People["groups"][number] }>();
  const [deleting, setDeleting] = useState<string>();

  async function remove(name: string) {
    await api.admin.groups[":name"].$delete({ param: { name: encodeURIComponent(name) } });
    await Promise.all([refreshPeople(), refreshSources()]);
  }
  const create = (
    <Button size="small" onClick={() => setEditing({})}>
      <Plus /> New group
    </Button>
  );

  return (
    <Section title="Groups" description="Share a document with a whole team at once." action={create}>
      {groups.length === 0 ? (
        <NoRows>No groups yet.</NoRows>
      ) : (
        <Rows>
          {groups.map((group) => (
            <Row
              key={group.name}
              lead={<Users />}
              title={group.name}
              detail={countOf(group.members.length, "person", "people")}
            >
              <IconButton label={`Edit ${group.name}`} onClick={() => setEditing({ group })}>
                <Pencil />
              </IconButton>
              <IconButton label={`Delete ${group.name}`} onClick={() => setDeleting(group.name)}>
                <Trash2 />
              </IconButton>
            </Row>
          ))}
        </Rows>
      )}
      {editing && <GroupDialog {...editing} groups={groups} users={users} onClose={() => setEditing(undefined)} />}
      {deleting && (
        <ConfirmDialog
          title={`Delete “${deleting}”?`}
          description="Its members keep their accounts, but lose what was shared with them only through this group."
          action="Delete"
          onConfirm={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Section>
  );
}
