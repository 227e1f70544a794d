import {
  Box,
  Braces,
  Building2,
  FileText,
  GitPullRequest,
  Hash,
  type LucideIcon,
  MapPin,
  Server,
  Tag,
  Ticket,
  User,
  Users,
  Wrench,
} from "lucide-react";
import type { ListedEntity } from "./queries.ts";

type EntityType = ListedEntity["type"];

export const ICONS: Record<EntityType, LucideIcon> = {
  Person: User,
  Team: Users,
  Organization: Building2,
  Service: Server,
  Library: Box,
  Tool: Wrench,
  Code: Braces,
  PR: GitPullRequest,
  Ticket,
  Document: FileText,
  Channel: Hash,
  Place: MapPin,
  Other: Tag,
};

export const TYPES = Object.keys(ICONS).filter((name): name is EntityType => name in ICONS);
