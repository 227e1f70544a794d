import type { Project } from "../backend/shapes.ts";
import { OWN_PROJECT } from "../backend/trace-queries.ts";

export function describeProject({ id, isMember }: Pick<Project, "id" | "isMember">): string | undefined {
  if (id === OWN_PROJECT) return "This server's own answers, searches and syncs.";
  return isMember ? undefined : "You are not a member, so its inputs and outputs are masked.";
}
