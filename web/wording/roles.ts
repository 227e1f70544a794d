import type { Role } from "../backend/shapes.ts";

export const ROLES: Record<Role, { label: string; may: string }> = {
  viewer: { label: "Viewer", may: "Can ask and search." },
  member: { label: "Member", may: "Can ask, search, and add and share documents." },
  admin: { label: "Admin", may: "Can also manage people, and any document they may read." },
};
