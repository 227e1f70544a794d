import { Building2, Lock, Users } from "lucide-react";
import { useMe } from "../backend/queries.ts";

export const EVERYONE = "everyone";
export const GROUP = "group:";

export function ReadersSummary({ readers }: { readers: string[] }) {
  const me = useMe();
  const [first, ...rest] = readers.filter((reader) => reader !== me.email);
  const named = `${first?.replace(GROUP, "")}${rest.length > 0 ? ` +${rest.length}` : ""}`;
  const [Icon, label] = readers.includes(EVERYONE)
    ? [Building2, "Everyone"]
    : first
      ? [Users, named]
      : [Lock, "Only you"];
  return (
    <>
      <Icon />
      <span className="truncate">{label}</span>
    </>
  );
}
