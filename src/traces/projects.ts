import { randomUUID } from "node:crypto";
import { z } from "zod";
import { hasRole, parseEmail, type UserReader } from "../access/reader.ts";
import { recordAudit } from "../audit/audit-log.ts";
import { Problem } from "../errors.ts";
import { type Database, now } from "../store/store.ts";
import { deleteTracesOf } from "./retention.ts";

/** Holds the traces of TracePilot's own requests and jobs. It has no members and no keys. */
export const OWN_PROJECT = "tracepilot";

export const project = z.object({
  id: z.string(),
  name: z.string(),
  isMember: z.boolean().describe("An admin also sees other projects, with their text masked"),
  mayManage: z.boolean(),
});
export type Project = z.infer<typeof project>;

export const subjectOfProject = (id: string) => `project:${id}`;

export async function listProjects(db: Database, user: UserReader, id?: string): Promise<Project[]> {
  const rows = await db
    .selectFrom("projects")
    .leftJoin("projectMembers", (join) => join.onRef("projectId", "=", "id").on("userId", "=", user.id))
    .select(["id", "name", "userId"])
    .where((eb) => eb.and({ id, userId: hasRole(user, "admin") ? undefined : user.id }))
    .orderBy("createdAt")
    .execute();
  return rows.map(({ userId, ...row }) => ({
    ...row,
    isMember: userId !== null,
    mayManage: row.id !== OWN_PROJECT && hasRole(user, "member"),
  }));
}

export async function getProject(db: Database, user: UserReader, id: string): Promise<Project> {
  const [found] = await listProjects(db, user, id);
  if (!found) throw new Problem("notFound", "There is no such project, or you are not one of its members.");
  return found;
}

export async function getManagedProject(db: Database, user: UserReader, id: string): Promise<Project> {
  const found = await getProject(db, user, id);
  if (found.mayManage) return found;
  throw new Problem(
    "forbidden",
    id === OWN_PROJECT ? "This project is TracePilot's own." : "This needs the member role.",
  );
}

export async function createProject(
  db: Database,
  user: UserReader,
  name: string,
  id: string = randomUUID(),
): Promise<Project> {
  await db.transaction().execute(async (trx) => {
    const created = await trx
      .insertInto("projects")
      .values({ id, name, createdAt: now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (created) await trx.insertInto("projectMembers").values({ projectId: id, userId: user.id }).execute();
  });
  return getProject(db, user, id);
}

/** Where traces sent with a user's own API key go. */
export async function personalProject(db: Database, user: UserReader): Promise<Project> {
  const [existing] = await listProjects(db, user, user.id);
  return existing ?? createProject(db, user, `${user.name}'s traces`, user.id);
}

export async function deleteProject(db: Database, user: UserReader, id: string): Promise<void> {
  const { name } = await getManagedProject(db, user, id);
  await recordAudit(db, user, { kind: "delete", subject: subjectOfProject(id), detail: name });
  await deleteTracesOf(db, id);
  await db.deleteFrom("projects").where("id", "=", id).execute();
}

export async function membersOf(db: Database, { id }: Project): Promise<{ email: string; name: string }[]> {
  return db
    .selectFrom("projectMembers")
    .innerJoin("user", "user.id", "userId")
    .select(["email", "name"])
    .where("projectId", "=", id)
    .orderBy("email")
    .execute();
}

/** Audited, because an admin who joins a project sees its text. */
export async function setMembers(db: Database, user: UserReader, id: string, addresses: string[]): Promise<void> {
  await getManagedProject(db, user, id);
  const emails = [...new Set(addresses.map(parseEmail))];
  await db.transaction().execute(async (trx) => {
    const members = await trx.selectFrom("user").select(["id", "email"]).where("email", "in", emails).execute();
    const unknown = emails.find((email) => !members.some((member) => member.email === email));
    if (unknown) throw new Problem("invalid", `No user has the address ${unknown}.`);
    const owner = await trx.selectFrom("user").select("email").where("id", "=", id).executeTakeFirst();
    if (owner && !emails.includes(owner.email))
      throw new Problem("invalid", `${owner.email} must stay a member, because their API keys write to this project.`);
    await trx.deleteFrom("projectMembers").where("projectId", "=", id).execute();
    await trx
      .insertInto("projectMembers")
      .values(members.map((member) => ({ projectId: id, userId: member.id })))
      .execute();
    await recordAudit(trx, user, { kind: "members", subject: subjectOfProject(id), detail: emails.join(", ") });
  });
}
