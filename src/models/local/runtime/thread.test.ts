import { afterAll, expect, test } from "vitest";
import { Thread } from "./thread.ts";

const thread = new Thread(new URL("../testing/fragile-worker.ts", import.meta.url));

afterAll(() => thread.close());

test("an error fails only its own call", async () => {
  const [failed, other] = await Promise.allSettled([thread.call("throw"), thread.call("echo")]);
  expect(failed).toMatchObject({ reason: { message: "refused" } });
  expect(other).toMatchObject({ value: "echo" });
});

test("a crash rejects every open call, and the next call starts a new worker", async () => {
  const results = await Promise.allSettled([thread.call("wait"), thread.call("crash")]);
  expect(results).toMatchObject(Array(2).fill({ reason: { message: expect.stringContaining("exit code 3") } }));
  expect(await thread.call("echo")).toBe("echo");
});
