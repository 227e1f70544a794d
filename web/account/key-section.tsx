import { useMutation } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog, DialogActions, FormActions } from "../ui/dialog.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";
import { localDate } from "../wording/dates.ts";

interface Key {
  id: string;
  name: string;
  start: string;
  createdAt: string;
  /** Left out where use is not recorded. */
  lastUsedAt?: string | null;
}

interface Props {
  title: string;
  description: string;
  keys: Key[];
  onCreate(name: string): Promise<{ key: string }>;
  onRevoke(id: string): Promise<unknown>;
  /** Shown while there are no keys. */
  children: ReactNode;
}

function detailOf({ start, createdAt, lastUsedAt }: Key): string {
  const made = `${start}… · created ${localDate(createdAt)}`;
  if (lastUsedAt === undefined) return made;
  return `${made} · ${lastUsedAt ? `last used ${localDate(lastUsedAt)}` : "never used"}`;
}

export function KeySection({ keys, onCreate, onRevoke, children, ...section }: Props) {
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<Key>();
  const create = (
    <Button size="small" onClick={() => setCreating(true)}>
      <Plus /> New key
    </Button>
  );
  return (
    <Section {...section} action={create}>
      {keys.length === 0 ? (
        children
      ) : (
        <Rows>
          {keys.map((key) => (
            <Row key={key.id} lead={<KeyRound />} title={key.name} detail={detailOf(key)}>
              <Button variant="ghost" size="small" aria-label={`Revoke ${key.name}`} onClick={() => setRevoking(key)}>
                Revoke
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {isCreating && <NewKeyDialog onCreate={onCreate} onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke “${revoking.name}”?`}
          description="Anything that uses this key stops working at once."
          action="Revoke"
          onConfirm={() => onRevoke(revoking.id)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}

export function NewKeyDialog({ onCreate, onClose }: Pick<Props, "onCreate"> & { onClose(): void }) {
  const create = useMutation({ mutationFn: onCreate });
  if (create.isSuccess) {
    return (
      <Dialog
        title="Copy your key"
        description="It is shown only now. Send it as “Authorization: Bearer KEY”."
        onClose={onClose}
      >
        <CopyField label="API key" text={create.data.key} />
        <DialogActions>
          <Button onClick={onClose}>Done</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog title="New API key" description="Name it after what will use it." onClose={onClose}>
      <form className="space-y-3" onSubmit={submitting((field) => create.mutate(field("name")))}>
        <Field label="Name" name="name" maxLength={80} autoComplete="off" required />
        <FormActions label="Create key" mutation={create} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
