import { randomBytes, randomUUID } from "node:crypto";
import { Problem } from "../errors.ts";
import type { Schema } from "../store/schema.ts";
import { type Database, lock, now, type Store } from "../store/store.ts";
import { sha256 } from "../text/hash.ts";
import { parseEmail, type Role } from "./reader.ts";
import { addUser, hasAdmin, readerWithEmail } from "./users.ts";

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export type Invitation = Omit<Schema["invitations"], "tokenHash">;

/** The token goes in the fragment, which browsers send to no server and no log. */
export function invitationLink(origin: string, token: string): string {
  return `${origin}/join#${token}`;
}

/** A token for creating the first admin, or undefined once there is one. */
export async function inviteFirstAdmin(db: Database): Promise<string | undefined> {
  return (await hasAdmin(db)) ? undefined : issue(db, { purpose: "setup", email: null, role: "admin" });
}

export async function inviteUser(db: Database, address: string, role: Role): Promise<string> {
  const email = parseEmail(address);
  // Otherwise an admin could take over an account, and read its conversations.
  if (await userIdOf(db, email)) throw new Problem("conflict", `${email} already has an account.`);
  return issue(db, { purpose: "join", email, role });
}

/** A token with which an existing user chooses a password. Only the operator may ask for one. */
export async function invitePasswordChoice(db: Database, address: string): Promise<string> {
  const { email, role } = await readerWithEmail(db, address);
  return issue(db, { purpose: "password", email, role });
}

async function issue(db: Database, invitation: Pick<Invitation, "purpose" | "email" | "role">): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  if (invitation.email) await db.deleteFrom("invitations").where("email", "=", invitation.email).execute();
  await db
    .insertInto("invitations")
    .values({ ...invitation, id: randomUUID(), tokenHash: sha256(token), expiresAt: now(LIFETIME_MS) })
    .execute();
  return token;
}

function openInvitations(db: Database) {
  return db
    .selectFrom("invitations")
    .select(["id", "purpose", "email", "role", "expiresAt"])
    .where("expiresAt", ">", now());
}

export function listInvitations(db: Database): Promise<Invitation[]> {
  return openInvitations(db).where("purpose", "=", "join").orderBy("email").execute();
}

export async function revokeInvitation(db: Database, id: string): Promise<void> {
  await db.deleteFrom("invitations").where("id", "=", id).execute();
}

export async function findInvitation(db: Database, token: string): Promise<Invitation> {
  const invitation = await openInvitations(db).where("tokenHash", "=", sha256(token)).executeTakeFirst();
  if (!invitation || (invitation.purpose === "setup" && (await hasAdmin(db)))) {
    throw new Problem("notFound", "This link has expired or has been used. Ask for a new one.");
  }
  return invitation;
}

/** Uses up the token, creates the account if it is new, sets its password, and returns its address. */
export async function acceptInvitation(
  store: Store,
  acceptance: { token: string; email?: string; name?: string; passwordHash: string },
): Promise<string> {
  return store.db.transaction().execute(async (db) => {
    await lock({ ...store, db }, "admins");
    const { id, purpose, role, ...invited } = await findInvitation(db, acceptance.token);
    await revokeInvitation(db, id);
    const email = invited.email ?? parseEmail(acceptance.email ?? "");
    const existing = purpose === "join" ? undefined : await userIdOf(db, email);
    const userId = existing ?? (await addUser(db, { email, role, name: acceptance.name }));
    if (purpose === "setup")
      await db.updateTable("user").set({ role, disabledAt: null }).where("id", "=", userId).execute();
    if (acceptance.name) await db.updateTable("user").set({ name: acceptance.name }).where("id", "=", userId).execute();

    await db.deleteFrom("session").where("userId", "=", userId).execute();
    await db.deleteFrom("account").where("userId", "=", userId).where("providerId", "=", "credential").execute();
    await db
      .insertInto("account")
      .values({
        id: randomUUID(),
        accountId: userId,
        providerId: "credential",
        userId,
        password: acceptance.passwordHash,
        createdAt: now(),
        updatedAt: now(),
      })
      .execute();
    return email;
  });
}

async function userIdOf(db: Database, email: string): Promise<string | undefined> {
  return (await db.selectFrom("user").select("id").where("email", "=", email).executeTakeFirst())?.id;
}
