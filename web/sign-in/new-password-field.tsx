import { Field } from "../ui/fields.tsx";

const SHORTEST = 10;

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field
      label={label}
      hint={`At least ${SHORTEST} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST}
      maxLength={128}
      required
    />
  );
}
