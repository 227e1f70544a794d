import { expect, test } from "vitest";
import { KEY_FILE, whySkipped } from "./skipped-names.ts";

test.each([
  "id_rsa",
  "id_ed25519_work.pub",
  "server.PEM",
  "client.p12",
  "production.env",
  "credentials.json",
  "aws-credentials.ini",
  "secrets.prod.yaml",
  "client_secret_1234.apps.googleusercontent.com.json",
  "serviceAccountKey.json",
  "shop-firebase-adminsdk-x1y2.json",
  "deploy_accessKeys.csv",
  "terraform.tfstate.backup",
])("%s is taken for a key file", (name) => expect(whySkipped(name)).toBe(KEY_FILE));

test.each([
  ".git",
  ".env.local",
  "node_modules",
  "__MACOSX",
  "~$Budget.xlsx",
  ".~lock.plan.odt#",
  "Desktop.ini",
  "package-lock.json",
  "app.min.js",
])("%s is skipped", (name) => expect(whySkipped(name)).toBeDefined());

test.each([
  "Key accounts.xlsx",
  "password-policy.md",
  "credentials.md",
  "Staff credentials.csv",
  "secrets.ts",
  "trade-secrets.pdf",
  "service-accounts.md",
  "api-keys.html",
  "environment.yml",
  "monkey.json",
  "~draft.txt",
])("%s is read", (name) => expect(whySkipped(name)).toBeUndefined());
