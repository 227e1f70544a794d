import { type Command, Option } from "commander";
import { deleteGroup, listGroups, saveGroup } from "../access/groups.ts";
import { invitationLink, invitePasswordChoice } from "../access/invitations.ts";
import { ROLES, type Role } from "../access/reader.ts";
import { addUser, listUsers, readerWithEmail } from "../access/users.ts";
import { originOf } from "../config/settings.ts";
import { type Session, withSession } from "./session.ts";

export function addPeopleCommands(program: Command): void {
  const users = program.command("users").description("add and list users");
  users
    .command("add")
    .description("add a user, and print the link with which they choose a password")
    .argument("<email>")
    .addOption(new Option("--role <role>").choices(ROLES).default("member"))
    .action((email: string, { role }: { role: Role }, command: Command) =>
      withSession(command, async (session) => {
        await addUser(session.app.store.db, { email, role });
        await printPasswordLink(session, email);
      }),
    );
  users
    .command("reset")
    .description("print a new link with which a user chooses a password")
    .argument("<email>")
    .action((email: string, _options, command: Command) =>
      withSession(command, (session) => printPasswordLink(session, email)),
    );
  users
    .command("list")
    .description("list users and their roles")
    .action((_options, command: Command) =>
      withSession(command, async ({ app, print }) => {
        const all = await listUsers(app.store.db);
        print(
          { users: all },
          all.map((user) => `${user.email}\t${user.role}${user.disabled ? "\tdisabled" : ""}`).join("\n") ||
            "There are no users yet.",
        );
      }),
    );

  const groups = program.command("groups").description("manage groups, which readers name as group:NAME");
  groups
    .command("set")
    .description("create a group, or replace its members")
    .argument("<name>")
    .argument("[email...]")
    .action((name: string, members: string[], _options, command: Command) =>
      withSession(command, ({ app }) => saveGroup(app.store.db, { name, members })),
    );
  groups
    .command("delete")
    .description("delete a group")
    .argument("<name>")
    .action((name: string, _options, command: Command) =>
      withSession(command, ({ app }) => deleteGroup(app.store.db, name)),
    );
  groups
    .command("list")
    .description("list groups and their members")
    .action((_options, command: Command) =>
      withSession(command, async ({ app, print }) => {
        const all = await listGroups(app.store.db);
        print(
          { groups: all },
          all.map((group) => `${group.name}\t${group.members.join(", ")}`).join("\n") || "There are no groups yet.",
        );
      }),
    );

  program
    .command("keys")
    .description("create API keys")
    .command("create")
    .description("print a new key that acts as the user, for Authorization: Bearer")
    .argument("<email>")
    .option("--name <name>", "what the key is for", "command line")
    .action((email: string, { name }: { name: string }, command: Command) =>
      withSession(command, async ({ app, print }) => {
        const user = await readerWithEmail(app.store.db, email);
        const { createAuthenticator } = await import("../access/authenticator.ts");
        const created = await createAuthenticator(app.store, app.settings).createKey(user, name);
        print(created, created.key);
      }),
    );
}

async function printPasswordLink({ app, print }: Session, email: string): Promise<void> {
  const link = invitationLink(
    app.settings.publicUrl ?? originOf(app.settings),
    await invitePasswordChoice(app.store.db, email),
  );
  print({ email, link }, `${email} can choose a password at ${link}`);
}
