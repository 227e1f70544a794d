import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmDialog } from "../ui/confirm-dialog.tsx";
import { CopyField } from "../ui/copy.tsx";
import { Dialog, DialogActions } from "../ui/dialog.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { NoRows, Row, Rows, Section } from "../ui/page.tsx";
import { ErrorState, Skeleton } from "../ui/states.tsx";
import { localDate } from "../wording/dates.ts";

const keysQuery = queryOptions({ queryKey: ["keys"], queryFn: async () => (await bodyOf(api.keys.$get())).keys });
const refreshKeys = () => queryClient.invalidateQueries(keysQuery);

export function ApiKeys() {
  const { data: keys, error, isPending, refetch } = useQuery(keysQuery);
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<{ id: string; name: string }>();
  const create = (
    <Button size="small" onClick={() => setCreating(true)}>
      <Plus /> New key
    </Button>
  );
  return (
    <Section title="API keys" description="A key acts as you, and reads only what you can." action={create}>
      {isPending && <Skeleton lines={2} />}
      {error && <ErrorState error={error} onRetry={refetch} />}
      {keys?.length === 0 && (
        <NoRows>
          No keys yet. The{" "}
          <Link to="/docs" preload={false} className="text-accent underline underline-offset-2">
            API reference
          </Link>{" "}
          shows what one can do.
        </NoRows>
      )}
      {keys && keys.length > 0 && (
        <Rows>
          {keys.map(({ id, name, start, createdAt, lastUsedAt }) => (
            <Row
              key={id}
              lead={<KeyRound />}
              title={name}
              detail={`${start}… · created ${localDate(createdAt)} · ${lastUsedAt ? `last used ${localDate(lastUsedAt)}` : "never used"}`}
            >
              <Button
                variant="ghost"
                size="small"
                aria-label={`Revoke ${name}`}
                onClick={() => setRevoking({ id, name })}
              >
                Revoke
              </Button>
            </Row>
          ))}
        </Rows>
      )}
      {isCreating && <NewKeyDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke “${revoking.name}”?`}
          description="Anything that uses this key stops working at once."
          action="Revoke"
          onConfirm={() => api.keys[":id"].$delete({ param: { id: revoking.id } }).then(refreshKeys)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}

function NewKeyDialog({ onClose }: { onClose(): void }) {
  const create = useMutation({
    mutationFn: (name: string) => bodyOf(api.keys.$post({ json: { name } })),
    onSuccess: refreshKeys,
  });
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
        <FormError error={create.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create key
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
