import { useMutation } from "@tanstack/react-query";
import { api } from "../backend/client.ts";
import { useMe } from "../backend/queries.ts";
import { NewPasswordField } from "../sign-in/new-password-field.tsx";
import { Button } from "../ui/button.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { FormError } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";

export function PasswordForm() {
  const { email } = useMe();
  const change = useMutation({
    mutationFn: (json: { currentPassword: string; newPassword: string }) => api.auth.password.$post({ json }),
  });
  const submit = submitting((field, form) =>
    change.mutate(
      { currentPassword: field("current"), newPassword: field("password") },
      { onSuccess: () => form.reset() },
    ),
  );
  return (
    <Section title="Password" description="Changing it signs you out everywhere else.">
      <form className="grid gap-4 rounded-xl border bg-raised p-4" onSubmit={submit}>
        {/* Tells a password manager which entry to update. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <div className="grid items-start gap-4 sm:grid-cols-2">
          <Field label="Current password" name="current" type="password" autoComplete="current-password" required />
          <NewPasswordField label="New password" />
        </div>
        <FormError error={change.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" busy={change.isPending}>
            Change password
          </Button>
          <p role="status" className="text-good">
            {change.isSuccess && "Password changed."}
          </p>
        </div>
      </form>
    </Section>
  );
}
