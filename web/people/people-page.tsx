import { useQuery } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { useState } from "react";
import { peopleQuery, useMe } from "../backend/queries.ts";
import { NotAllowedPage } from "../shell/fallback-pages.tsx";
import { Button } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { ErrorState, Skeleton } from "../ui/states.tsx";
import { GroupList } from "./group-list.tsx";
import { InvitationList } from "./invitation-list.tsx";
import { InviteDialog } from "./invite-dialog.tsx";
import { UserList } from "./user-list.tsx";

export function PeoplePage() {
  return useMe().role === "admin" ? <People /> : <NotAllowedPage />;
}

function People() {
  const { data, error, refetch } = useQuery(peopleQuery);
  const [isInviting, setInviting] = useState(false);
  const invite = (
    <Button variant="primary" onClick={() => setInviting(true)}>
      <UserPlus /> Invite
    </Button>
  );
  return (
    <Page title="People" description="Who can sign in, and what they can do." action={invite}>
      {data ? (
        <>
          <UserList users={data.users} />
          {data.invitations.length > 0 && <InvitationList invitations={data.invitations} />}
          <GroupList groups={data.groups} users={data.users} />
        </>
      ) : error ? (
        <ErrorState error={error} onRetry={refetch} />
      ) : (
        <Skeleton />
      )}
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}
