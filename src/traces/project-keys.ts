import { randomBytes, randomUUID } from "node:crypto";
import type { UserReader } from "../access/reader.ts";
import { recordAudit } from "../audit/audit-log.ts";
import { Problem } from "../errors.ts";
import { type Database, now } from "../store/store.ts";
import { sha256 } from "../text/hash.ts";
import { getManagedProject, type Project, subjectOfProject } from "./projects.ts";

const PREFIX = "tpw_";

/** A key that can add traces to one project and do nothing else, so it is safe to ship with an agent. */
export async function createProjectKey(db: Database, user: UserReader, projectId: string, name: string) {
  await getManagedProject(db, user, projectId);
  const id = randomUUID();
  const key = PREFIX + randomBytes(32).toString("base64url");
  await db
    .insertInto("projectKeys")
    .values({ id, projectId, name, hash: sha256(key), start: key.slice(0, 8), createdAt: now() })
    .execute();
  await recordAudit(db, user, { kind: "key", subject: subjectOfProject(projectId), detail: `Created ${name}` });
  return { id, key };
}

export function keysOf(db: Database, { id }: Project) {
  return db
    .selectFrom("projectKeys")
    .select(["id", "name", "start", "createdAt"])
    .where("projectId", "=", id)
    .orderBy("createdAt")
    .execute();
}

export async function revokeProjectKey(db: Database, user: UserReader, projectId: string, id: string): Promise<void> {
  await getManagedProject(db, user, projectId);
  const revoked = await db
    .deleteFrom("projectKeys")
    .where("projectId", "=", projectId)
    .where("id", "=", id)
    .returning("name")
    .executeTakeFirst();
  if (!revoked) throw new Problem("notFound", "There is no such key.");
  await recordAudit(db, user, { kind: "key", subject: subjectOfProject(projectId), detail: `Revoked ${revoked.name}` });
}

export async function projectOfKey(db: Database, key: string): Promise<string | undefined> {
  if (!key.startsWith(PREFIX)) return undefined;
  const row = await db.selectFrom("projectKeys").select("projectId").where("hash", "=", sha256(key)).executeTakeFirst();
  return row?.projectId;
}
