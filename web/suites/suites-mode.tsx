import { FlaskConical } from "lucide-react";
import { EmptyState } from "../ui/states.tsx";

export function SuitesMode() {
  return (
    <EmptyState icon={FlaskConical} title="No suites yet">
      A suite is a list of questions, with what each answer must say and cite.
    </EmptyState>
  );
}
