import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../backend/client.ts";
import { meQuery, queryClient, refreshPeople, useMe } from "../backend/queries.ts";
import type { People, Role } from "../backend/shapes.ts";
import { mainInput } from "../shell/shortcuts.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Button } from "../ui/button.tsx";
import { SearchInput, Select } from "../ui/fields.tsx";
import { Badge } from "../ui/notice.tsx";
import { NoRows, Row, Rows, Section } from "../ui/page.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { ROLES } from "../wording/roles.ts";

export function matching(users: People["users"], text: string): People["users"] {
  return users.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(text.trim().toLowerCase()));
}

export function UserList({ users }: Pick<People, "users">) {
  const [text, setText] = useState("");
  const found = matching(users, text);
  const finder = (
    <SearchInput
      {...mainInput}
      label="Find a person"
      className="w-48 md:w-64"
      value={text}
      onChange={(event) => setText(event.target.value)}
    />
  );
  return (
    <Section title="Accounts" action={finder}>
      {found.length === 0 ? (
        <NoRows>Nobody matches.</NoRows>
      ) : (
        <Rows>
          {found.map((user) => (
            <UserRow key={user.id} user={user} />
          ))}
        </Rows>
      )}
    </Section>
  );
}

function UserRow({ user: { id, name, email, role, disabled } }: { user: People["users"][number] }) {
  const isMe = useMe().id === id;
  const change = useMutation({
    mutationFn: (json: { role?: Role; disabled?: boolean }) => api.admin.users[":id"].$patch({ param: { id }, json }),
    async onSuccess() {
      if (isMe) await queryClient.invalidateQueries(meQuery);
      await refreshPeople();
    },
    onError: toastFailure,
  });
  return (
    <Row lead={<Avatar name={name} />} title={name} detail={<p className="truncate">{email}</p>}>
      {disabled && <Badge tone="caution">Disabled</Badge>}
      <Select
        aria-label={`Role of ${name}`}
        className="h-8 w-30 border-line"
        value={(change.isPending && change.variables.role) || role}
        onChange={(event) => change.mutate({ role: event.target.value as Role })}
      >
        {Object.entries(ROLES).map(([value, { label }]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
      {isMe ? (
        <span className="w-18 text-center text-muted">You</span>
      ) : (
        <Button
          variant="ghost"
          size="small"
          className="w-18"
          aria-label={`${disabled ? "Enable" : "Disable"} ${name}`}
          onClick={() => change.mutate({ disabled: !disabled })}
        >
          {disabled ? "Enable" : "Disable"}
        </Button>
      )}
    </Row>
  );
}
