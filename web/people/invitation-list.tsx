import { useMutation } from "@tanstack/react-query";
import { Mail } from "lucide-react";
import { api } from "../backend/client.ts";
import { refreshPeople } from "../backend/queries.ts";
import type { People } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Row, Rows, Section } from "../ui/page.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { localDate } from "../wording/dates.ts";
import { ROLES } from "../wording/roles.ts";

export function InvitationList({ invitations }: Pick<People, "invitations">) {
  const revoke = useMutation({
    mutationFn: (id: string) => api.admin.invitations[":id"].$delete({ param: { id } }),
    onSuccess: refreshPeople,
    onError: toastFailure,
  });
  return (
    <Section title="Open invitations">
      <Rows>
        {invitations.map(({ id, email, role, expiresAt }) => (
          <Row
            key={id}
            lead={<Mail />}
            title={email ?? "Set-up link"}
            detail={`${ROLES[role].label} · expires ${localDate(expiresAt)}`}
          >
            <Button variant="ghost" size="small" disabled={revoke.isPending} onClick={() => revoke.mutate(id)}>
              Revoke
            </Button>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
