import { expect, test } from "vitest";
import { folderWith } from "../../test/fixtures.ts";
import { newServer } from "../../test/http-client.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

const PATH = "/api/admin/entities";
const listed = async (admin, query = "") => (await admin.call("GET", `${PATH}?${query}`)).entities;
const review = (admin) => admin.call("GET", `${PATH}/review`);

/** Maya reads everything, and Omar only the open folder. */
async function setUp() {
  const { app, as } = await newServer();
  const [maya, omar] = [await as("maya@example.com", "admin"), await as("omar@example.com", "admin")];
  await ingestPaths(app, [folderWith({ "open.txt": "We asked Ana Ruiz to restart pay_svc." })]);
  const closed = folderWith({ "closed.txt": "We asked Ana M. Ruiz to sell PaymentService." });
  await ingestPaths(app, [closed], { readers: ["maya@example.com"] });
  return { maya, omar };
}

test("an admin is shown no spelling, pair, count or decision from a hidden source", async () => {
  const { maya, omar } = await setUp();
  expect(await listed(maya, "text=pay_svc&type=Service&merged=true")).toMatchObject([
    { label: "PaymentService", chunks: 2, spellings: [{ joined: null }, { joined: { by: "abbreviation" } }] },
  ]);
  expect(await listed(omar, "text=pay")).toMatchObject([{ label: "pay_svc", chunks: 1, spellings: [{}] }]);
  expect((await review(maya)).pairs).toMatchObject([{ names: [{ label: "Ana Ruiz" }, { label: "Ana M. Ruiz" }] }]);
  expect((await review(omar)).pairs).toEqual([]);

  const { id: jobId } = (await maya.call("GET", "/api/jobs?state=done")).jobs.find(({ kind }) => kind === "resolve");
  expect((await maya.call("GET", `/api/jobs/${jobId}`)).result.merges.forReview).toBe(1);
  expect((await omar.call("GET", `/api/jobs/${jobId}`)).result.merges.forReview).toBe(0);

  const pair = { firstKey: "anaruiz", secondKey: "anamruiz" };
  expect(await omar.status("POST", `${PATH}/merge`, pair)).toBe(404);
  const { id } = await maya.call("POST", `${PATH}/merge`, pair);
  expect(await review(omar)).toMatchObject({ merges: { admin: 0 }, decisions: [] });
  expect(await omar.status("DELETE", `${PATH}/decisions/${id}`)).toBe(404);
  const { events } = await omar.call("GET", "/api/admin/audit?kind=entities");
  expect(events).toMatchObject([{ email: "maya@example.com", subject: `decision:${id}`, detail: "Merged two names" }]);
});

test("an admin merges, splits, keeps apart and undoes", async () => {
  const { maya } = await setUp();
  const pair = { firstKey: "anaruiz", secondKey: "anamruiz" };
  const apart = await maya.call("POST", `${PATH}/apart`, pair);
  expect((await review(maya)).pairs).toEqual([]);
  await maya.call("DELETE", `${PATH}/decisions/${apart.id}`);
  expect((await review(maya)).pairs).toHaveLength(1);

  await maya.call("POST", `${PATH}/merge`, pair);
  expect(await listed(maya, "text=ruiz")).toMatchObject([{ label: "Ana M. Ruiz", chunks: 2 }]);
  expect(await maya.status("POST", `${PATH}/merge`, pair)).toBe(409);

  const split = await maya.call("POST", `${PATH}/split`, { key: "paysvc" });
  expect(await listed(maya, "text=pay")).toHaveLength(2);
  expect(await maya.status("POST", `${PATH}/split`, { key: "paysvc" })).toBe(409);
  expect((await review(maya)).decisions).toMatchObject([{ kind: "split", names: [{ label: "pay_svc" }] }, {}]);
  await maya.call("DELETE", `${PATH}/decisions/${split.id}`);
  expect(await listed(maya, "text=pay")).toHaveLength(1);
  expect(await maya.status("GET", `${PATH}?type=Planet`)).toBe(400);
});
