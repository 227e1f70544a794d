import { useMutation } from "@tanstack/react-query";
import { api, bodyOf } from "../backend/client.ts";
import { refreshPeople } from "../backend/queries.ts";
import type { Role } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog, DialogActions, FormActions } from "../ui/dialog.tsx";
import { Choice, Choices, Field, submitting } from "../ui/fields.tsx";
import { ROLES } from "../wording/roles.ts";

export function InviteDialog({ onClose }: { onClose(): void }) {
  const invite = useMutation({
    mutationFn: (json: { email: string; role: Role }) => bodyOf(api.admin.invitations.$post({ json })),
    onSuccess: refreshPeople,
  });

  if (invite.isSuccess) {
    return (
      <Dialog
        title="Send them this link"
        description={`It lets ${invite.variables.email} create an account. It works once, and is shown only now.`}
        onClose={onClose}
      >
        <CopyField label="Invitation link" text={invite.data.link} />
        <DialogActions>
          <Button onClick={onClose}>Done</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog
      title="Invite someone"
      description="You get a link to pass on. TracePilot sends no email."
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={submitting((field) => invite.mutate({ email: field("email"), role: field("role") as Role }))}
      >
        <Field label="Email" name="email" type="email" autoComplete="off" required />
        <Choices legend="Role">
          {Object.entries(ROLES).map(([role, { label, may }]) => (
            <Choice
              key={role}
              type="radio"
              name="role"
              value={role}
              label={label}
              detail={may}
              defaultChecked={role === "member"}
            />
          ))}
        </Choices>
        <FormActions label="Create link" mutation={invite} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
