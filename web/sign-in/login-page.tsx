import { useMutation, useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { api, bodyOf } from "../backend/client.ts";
import { Button } from "../ui/button.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { Entrance } from "./entrance.tsx";
import { useEnter } from "./use-enter.ts";

export function LoginPage() {
  const { next } = useSearch({ from: "/login" });
  const setup = useQuery({ queryKey: ["setup"], queryFn: () => bodyOf(api.auth.setup.$get()) });
  const signIn = useMutation({
    mutationFn: (json: { email: string; password: string }) => bodyOf(api.auth.login.$post({ json })),
    onSuccess: useEnter(next),
  });

  if (setup.data?.needed) {
    return (
      <Entrance
        title="Finish setting up"
        intro="TracePilot has no admin yet. The terminal in which it started printed a one-time link: open that to create the first account."
      >
        <p className="rounded-lg border bg-sunken p-3 font-mono text-muted text-xs">{location.origin}/join#…</p>
        <p className="mt-4 text-muted">Lost the link? Restart the server to print a new one.</p>
      </Entrance>
    );
  }
  return (
    <Entrance title="Sign in" intro="No account yet? Ask an admin to invite you.">
      <form
        className="grid gap-4"
        onSubmit={submitting((field) => signIn.mutate({ email: field("email"), password: field("password") }))}
      >
        <Field label="Email" name="email" type="email" autoComplete="username" autoFocus required />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
        <FormError error={signIn.error} />
        <Button type="submit" variant="primary" busy={signIn.isPending}>
          Sign in
        </Button>
      </form>
    </Entrance>
  );
}
