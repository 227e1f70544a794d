import { apiKey } from "@better-auth/api-key";
import { betterAuth } from "better-auth";
import { isAPIError } from "better-auth/api";
import { hashPassword } from "better-auth/crypto";
import { signingSecret } from "../config/secret.ts";
import type { Settings } from "../config/settings.ts";
import { Problem } from "../errors.ts";
import type { Store } from "../store/store.ts";
import { acceptInvitation, findInvitation } from "./invitations.ts";
import type { UserReader } from "./reader.ts";
import { findReader } from "./users.ts";

export const SHORTEST_PASSWORD = 10;
export const LONGEST_PASSWORD = 128;

/** A user, and the `Set-Cookie` values that start or prolong their session. */
export interface SignedIn {
  user: UserReader;
  cookies: string[];
}

export type Authenticator = ReturnType<typeof createAuthenticator>;

/** Passwords, sessions and API keys. None of better-auth's own routes is served: only these calls reach it. */
export function createAuthenticator(store: Store, settings: Settings) {
  const { db } = store;
  const { api } = betterAuth({
    database: { db, type: store.dialect },
    secret: signingSecret(settings),
    baseURL: settings.publicUrl ?? "http://localhost",
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: SHORTEST_PASSWORD,
      maxPasswordLength: LONGEST_PASSWORD,
    },
    advanced: { cookiePrefix: "tracepilot", useSecureCookies: settings.publicUrl?.startsWith("https:") ?? false },
    plugins: [apiKey({ defaultPrefix: "tp_", maximumNameLength: 80, rateLimit: { enabled: false } })],
    telemetry: { enabled: false },
    logger: { disabled: true },
  });

  async function signIn(email: string, password: string): Promise<SignedIn> {
    const refusal = new Problem("unauthenticated", "That e-mail address and password do not match an active account.");
    const { headers, response } = await api
      .signInEmail({ body: { email: email.trim(), password }, returnHeaders: true })
      .catch(refuseWith(refusal));
    const user = await findReader(db, "id", response.user.id);
    if (!user) throw refusal;
    return { user, cookies: headers.getSetCookie() };
  }

  return {
    signIn,

    async join(details: { token: string; password: string; email?: string; name?: string }): Promise<SignedIn> {
      // Hashing is slow on purpose, so a wrong token must not reach it.
      await findInvitation(db, details.token);
      const email = await acceptInvitation(store, { ...details, passwordHash: await hashPassword(details.password) });
      return signIn(email, details.password);
    },

    async signOut(headers: Headers): Promise<string[]> {
      return (await api.signOut({ headers, returnHeaders: true })).headers.getSetCookie();
    },

    /** Also ends the user's other sessions. */
    async changePassword(headers: Headers, currentPassword: string, newPassword: string): Promise<string[]> {
      const changed = await api
        .changePassword({
          headers,
          body: { currentPassword, newPassword, revokeOtherSessions: true },
          returnHeaders: true,
        })
        .catch(refuseWith(new Problem("invalid", "The current password is wrong.")));
      return changed.headers.getSetCookie();
    },

    async identify(headers: Headers): Promise<SignedIn | undefined> {
      const key = bearerOf(headers);
      const session = key ? undefined : await api.getSession({ headers, returnHeaders: true });
      const userId = key ? (await api.verifyApiKey({ body: { key } })).key?.referenceId : session?.response?.user.id;
      const user = userId && (await findReader(db, "id", userId));
      return user ? { user, cookies: session?.headers.getSetCookie() ?? [] } : undefined;
    },

    async createKey(user: UserReader, name: string): Promise<{ id: string; key: string }> {
      const { id, key } = await api.createApiKey({ body: { userId: user.id, name } });
      return { id, key };
    },

    async listKeys(user: UserReader) {
      const keys = await db
        .selectFrom("apikey")
        .selectAll()
        .where("referenceId", "=", user.id)
        .orderBy("createdAt")
        .execute();
      return keys.map((key) => ({
        id: key.id,
        name: key.name ?? "",
        start: key.start ?? "",
        createdAt: new Date(key.createdAt).toISOString(),
        lastUsedAt: key.lastRequest === null ? null : new Date(key.lastRequest).toISOString(),
      }));
    },

    async revokeKey(user: UserReader, id: string): Promise<void> {
      const revoked = await db
        .deleteFrom("apikey")
        .where("id", "=", id)
        .where("referenceId", "=", user.id)
        .returning("id")
        .executeTakeFirst();
      if (!revoked) throw new Problem("notFound", "There is no such key.");
    },
  };
}

export function bearerOf(headers: Headers): string | undefined {
  return headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
}

function refuseWith(refusal: Problem): (error: unknown) => never {
  return (error) => {
    throw isAPIError(error) && error.statusCode < 500 ? refusal : error;
  };
}
