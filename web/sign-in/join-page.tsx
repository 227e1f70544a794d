import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "@tanstack/react-router";
import { useState } from "react";
import { ApiError, api, bodyOf } from "../backend/client.ts";
import type { Invitation } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { Skeleton } from "../ui/states.tsx";
import { Entrance } from "./entrance.tsx";
import { NewPasswordField } from "./new-password-field.tsx";
import { useEnter } from "./use-enter.ts";

const PURPOSES: Record<Invitation["purpose"], { title: string; intro: string; action: string }> = {
  setup: {
    title: "Set up TracePilot",
    intro: "Create the first admin. You can invite everyone else afterwards.",
    action: "Create account",
  },
  join: { title: "Join TracePilot", intro: "You have been invited. Create your account.", action: "Create account" },
  password: { title: "Choose a password", intro: "You will sign in with it from now on.", action: "Save and sign in" },
};

export function JoinPage() {
  // The token is in the fragment, which browsers keep out of requests and so out of logs.
  const { hash, pathname } = useLocation();
  const [token, setToken] = useState(hash);
  // The location moves on while the next page loads, and the spent token must not be looked up again.
  if (pathname === "/join" && hash !== token) setToken(hash);

  const invitation = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => bodyOf(api.auth.invitation.$post({ json: { token } })),
    staleTime: Number.POSITIVE_INFINITY,
  });

  if (invitation.data) return <JoinForm token={token} invitation={invitation.data} />;
  if (!invitation.error) {
    return (
      <Entrance title="Checking your link">
        <Skeleton lines={3} />
      </Entrance>
    );
  }
  const isSpent = invitation.error instanceof ApiError && invitation.error.status === 404;
  return (
    <Entrance title={isSpent ? "This link no longer works" : "That did not load"} intro={invitation.error.message}>
      {isSpent ? (
        <Button asChild className="w-full">
          <Link to="/login">Go to sign-in</Link>
        </Button>
      ) : (
        <Button className="w-full" onClick={() => invitation.refetch()}>
          Try again
        </Button>
      )}
    </Entrance>
  );
}

function JoinForm({ token, invitation: { purpose, email } }: { token: string; invitation: Invitation }) {
  const { action, ...heading } = PURPOSES[purpose];
  const join = useMutation({
    mutationFn(field: (name: string) => string) {
      const person = { name: field("name").trim() || undefined, email: email ? undefined : field("email") };
      return bodyOf(api.auth.join.$post({ json: { token, password: field("password"), ...person } }));
    },
    onSuccess: useEnter(),
  });
  return (
    <Entrance {...heading}>
      <form className="grid gap-4" onSubmit={submitting((field) => join.mutate(field))}>
        {purpose !== "password" && (
          <Field label="Name" name="name" autoComplete="name" maxLength={200} autoFocus required />
        )}
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email ?? ""}
          readOnly={email !== null}
          className="read-only:bg-sunken read-only:text-muted"
          required
        />
        <NewPasswordField label="Password" />
        <FormError error={join.error} />
        <Button type="submit" variant="primary" busy={join.isPending}>
          {action}
        </Button>
      </form>
    </Entrance>
  );
}
