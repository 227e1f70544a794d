import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "./settings.ts";

/** The key that signs cookies: from the settings, or generated once and kept beside the database. */
export function signingSecret(settings: Settings): string {
  if (settings.secret) return settings.secret;
  const path = join(settings.dataDirectory, "secret");
  if (!existsSync(path)) {
    // Linking a finished file lets exactly one of several starting processes win.
    const draft = `${path}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600 });
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path, "utf8");
}
