import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../backend/client.ts";
import { refreshPeople, refreshSources } from "../backend/queries.ts";
import type { People } from "../backend/shapes.ts";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Choice, Choices, Field, SearchInput, submitting, toggled } from "../ui/fields.tsx";
import { matching } from "./user-list.tsx";

interface Props extends Pick<People, "groups" | "users"> {
  /** Left out, a new group is made. */
  group?: People["groups"][number];
  onClose(): void;
}

export function GroupDialog({ group, groups, users, onClose }: Props) {
  const [members, setMembers] = useState(group?.members ?? []);
  const [text, setText] = useState("");
  const save = useMutation({
    async mutationFn(name: string) {
      // The route also replaces, which would silently change who is in the existing group.
      if (!group && groups.some((other) => other.name === name)) throw new Error(`There is already a group “${name}”.`);
      await api.admin.groups[":name"].$put({ param: { name: encodeURIComponent(name) }, json: { members } });
      await Promise.all([refreshPeople(), refreshSources()]);
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={group ? `Edit “${group.name}”` : "New group"}
      description="Its members can read whatever is shared with the group."
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={submitting((field) => save.mutate(group?.name ?? field("name").trim().toLowerCase()))}
      >
        {!group && (
          <Field label="Name" name="name" maxLength={64} pattern=".*[\p{L}\p{N}].*" autoComplete="off" required />
        )}
        <SearchInput label="Find a person" value={text} onChange={(event) => setText(event.target.value)} />
        <div className="max-h-64 overflow-y-auto">
          <Choices legend={`Members (${members.length})`}>
            {matching(users, text).map(({ email, name }) => (
              <Choice
                key={email}
                label={name}
                detail={email}
                checked={members.includes(email)}
                onChange={() => setMembers(toggled(members, email))}
              />
            ))}
          </Choices>
        </div>
        <FormActions label="Save" mutation={save} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
