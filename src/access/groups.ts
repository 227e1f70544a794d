import { Problem } from "../errors.ts";
import type { Database } from "../store/store.ts";
import { parseEmail, parseGroupName } from "./reader.ts";

export interface Group {
  name: string;
  /** E-mail addresses. */
  members: string[];
}

export async function listGroups(db: Database): Promise<Group[]> {
  const rows = await db
    .selectFrom("groups")
    .leftJoin("groupMembers", "groupMembers.groupName", "groups.name")
    .leftJoin("user", "user.id", "groupMembers.userId")
    .select(["groups.name", "email"])
    .orderBy("groups.name")
    .orderBy("email")
    .execute();
  return [...Map.groupBy(rows, (row) => row.name)].map(([name, members]) => ({
    name,
    members: members.flatMap((member) => member.email ?? []),
  }));
}

/** Creates the group, or replaces its members. */
export async function saveGroup(db: Database, group: Group): Promise<void> {
  const name = parseGroupName(group.name);
  await db.transaction().execute(async (trx) => {
    await trx
      .insertInto("groups")
      .values({ name })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
      .execute();
    await trx.deleteFrom("groupMembers").where("groupName", "=", name).execute();
    for (const email of new Set(group.members.map(parseEmail))) {
      const user = await trx.selectFrom("user").select("id").where("email", "=", email).executeTakeFirst();
      if (!user) throw new Problem("invalid", `${email} has no account yet. Invite them first.`);
      await trx.insertInto("groupMembers").values({ groupName: name, userId: user.id }).execute();
    }
  });
}

export async function deleteGroup(db: Database, name: string): Promise<void> {
  const deleted = await db
    .deleteFrom("groups")
    .where("name", "=", parseGroupName(name))
    .returning("name")
    .executeTakeFirst();
  if (!deleted) throw new Problem("notFound", "There is no such group.");
}
