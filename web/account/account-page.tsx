import { useMe } from "../backend/queries.ts";
import { Page } from "../ui/page.tsx";
import { ROLES } from "../wording/roles.ts";
import { ApiKeys } from "./api-keys.tsx";
import { PasswordForm } from "./password-form.tsx";
import { ThemePicker } from "./theme-picker.tsx";

export function AccountPage() {
  const { name, email, role } = useMe();
  return (
    <Page title="Account" description={`${name} · ${email} · ${ROLES[role].label}`}>
      <ThemePicker />
      <ApiKeys />
      <PasswordForm />
    </Page>
  );
}
