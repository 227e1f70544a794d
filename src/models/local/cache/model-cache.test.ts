import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { GRAPH_FORMAT } from "../graph/manifest.ts";
import { createLocalModels } from "../local-models.ts";
import { runWithModels } from "../testing/child.ts";
import { MockHub, sha256 } from "../testing/mock-hub.ts";
import { tinyModel } from "../testing/tiny-model.ts";
import { download, progressOf } from "./download.ts";

const { model } = MockHub;
const weights = tinyModel()["model.safetensors"];
const half = Math.floor(weights.length / 2);
const halfway = { model, state: "downloading", receivedBytes: half, totalBytes: weights.length };
const patiently = { timeout: 60_000 };

let hub;
let directory;

function open() {
  const models = createLocalModels({ directory, hubUrl: hub.url });
  onTestFinished(() => models.close());
  return models;
}

async function closeHalfway() {
  hub.faults = ["hold"];
  const models = open();
  const rejected = expect(models.prepare(model)).rejects.toThrow("closed");
  await expect.poll(() => models.status(), patiently).toEqual([halfway]);
  await models.close();
  await rejected;
}

async function otherProcessHalfway() {
  hub.faults = ["hold"];
  const child = runWithModels({ directory, hubUrl: hub.url }, `console.log(await models.prepare("${model}"))`);
  onTestFinished(() => void child.process.kill());
  const path = join(directory, "acme--tiny/download/model.safetensors");
  await expect.poll(() => progressOf(path).receivedBytes, patiently).toBe(half);
  return child;
}

async function folderOf(files) {
  const folder = await mkdtemp(join(directory, "own-"));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

beforeEach(async () => {
  hub = await new MockHub(tinyModel()).start();
  directory = await mkdtemp(join(tmpdir(), "tracepilot-models-"));
});

afterEach(async () => {
  vi.useRealTimers();
  await hub.stop();
  await rm(directory, { recursive: true, force: true });
});

describe("preparing", () => {
  test("downloads once, keeps only the graph, and then needs no hub", async () => {
    const models = open();
    expect(models.isCached(model)).toBe(false);
    expect(await Promise.all([models.prepare(model), models.prepare(model)])).toEqual(Array(2).fill(sha256(weights)));
    expect(models.status()).toEqual([{ model, state: "ready" }]);
    expect(hub.ranges).toHaveLength(1);
    expect(await readdir(join(directory, "acme--tiny"))).toEqual([`graph-${GRAPH_FORMAT}`]);

    await hub.stop();
    const offline = open();
    expect(offline.isCached(model)).toBe(true);
    expect((await offline.embed(model, ["a red cat"], "question"))[0]).toHaveLength(16);
  });

  test("a folder is used in place, and built again when its weights change", async () => {
    const folder = await folderOf(tinyModel());
    expect(await open().prepare(folder)).toBe(sha256(weights));
    expect(await readdir(folder)).toContain("model.safetensors");
    const changed = tinyModel(2)["model.safetensors"];
    await writeFile(join(folder, "model.safetensors"), changed);
    expect(await open().prepare(folder)).toBe(sha256(changed));
    expect(hub.requests).toBe(0);
  });

  test("the pooling setting is honoured", async () => {
    const models = open();
    const vectors = [];
    for (const mode of ["mean_tokens", "cls_token", "max_tokens"]) {
      const pooling = JSON.stringify({ [`pooling_mode_${mode}`]: true });
      const folder = await folderOf({ ...tinyModel(), "1_Pooling/config.json": pooling });
      vectors.push(String(await models.embed(folder, ["a red cat"], "question")));
    }
    expect(new Set(vectors).size).toBe(3);
    expect(String(await models.embed(model, ["a red cat"], "question"))).toBe(vectors[0]);
  });

  test.each(["../tiny", "acme/../tiny", "acme/tiny/more", "acme\\tiny", "acme--tiny", "acme/tiny?x", ".", ""])(
    "%j is not a model name",
    async (name) => {
      await expect(open().prepare(name)).rejects.toThrow("not a model name");
      expect(open().isCached(name)).toBe(false);
      expect(await readdir(directory)).toEqual([]);
    },
  );

  test.each([
    [{ model_type: "gpt2" }, 'architecture "gpt2" is not supported'],
    [{ architectures: ["BertForMultipleChoice"] }, "head (BertForMultipleChoice) is not supported"],
    [{ hidden_act: "relu" }, "hidden_act"],
  ])("%j is refused before the weights are fetched", async (config, message) => {
    hub.files = tinyModel(1, config);
    await expect(open().prepare(model)).rejects.toThrow(message);
    expect(hub.ranges).toEqual([]);
  });
});

describe("an interrupted download", () => {
  test.each([true, false])("carries on after a dropped connection (hub gives tags: %s)", async (givesTags) => {
    Object.assign(hub, { givesTags, faults: ["drop", "unavailable"] });
    expect(await open().prepare(model)).toBe(sha256(weights));
    expect(hub.ranges).toEqual([undefined, `bytes=${half}-`, `bytes=${half}-`]);
  });

  test.each([true, false])("starts again if the file changed (hub honours If-Range: %s)", async (honoursIfRange) => {
    await closeHalfway();
    Object.assign(hub, { honoursIfRange, files: tinyModel(2) });
    expect(await open().prepare(model)).toBe(sha256(hub.files["model.safetensors"]));
  });

  test("times out when the hub falls silent", async () => {
    hub.faults = ["hold"];
    const options = { signal: new AbortController().signal, stallMs: 200 };
    await expect(download(`${hub.url}/storage`, join(directory, "file"), options)).rejects.toThrow("nothing came");
  });

  test("is taken over from a process that was killed", async () => {
    const child = await otherProcessHalfway();
    child.process.kill("SIGKILL");
    expect(await open().prepare(model)).toBe(sha256(weights));
    expect(hub.ranges).toEqual([undefined, `bytes=${half}-`]);
  });
});

test("a second process shows the first one's progress and shares its result", async () => {
  const child = await otherProcessHalfway();
  const models = open();
  const prepared = models.prepare(model);
  expect(models.status()).toEqual([halfway]);
  hub.release();
  expect(await prepared).toBe(sha256(weights));
  expect(await child.ended).toMatchObject({ code: 0, stdout: `${sha256(weights)}\n` });
  expect(hub.ranges).toHaveLength(1);
});

describe("failures", () => {
  test("weights with the wrong hash are never used", async () => {
    hub.faults = Array(3).fill("corrupt");
    const models = open();
    await expect(models.prepare(model)).rejects.toThrow("SHA-256");
    expect(models.isCached(model)).toBe(false);
    expect(await open().prepare(model)).toBe(sha256(weights));
  });

  test.each([
    ["short", weights.subarray(0, half)],
    ["not safetensors", Buffer.from("<html>Please sign in</html>")],
  ])("a file that is %s is reported, and fetched again next time", async (_, bytes) => {
    hub.files["model.safetensors"] = bytes;
    await expect(open().prepare(model)).rejects.toThrow("model.safetensors is damaged");
    hub.files = tinyModel();
    expect(await open().prepare(model)).toBe(sha256(weights));
  });

  test("an unreachable hub is reported with the cause and the remedies", async () => {
    await hub.stop();
    const models = open();
    const message = /ECONNREFUSED.*HF_ENDPOINT.*tracepilot models pull.*TRACEPILOT_MODELS_DIR/;
    await expect(models.embed(model, ["a cat"], "question")).rejects.toThrow(message);
    expect(models.status()).toEqual([{ model, state: "failed", error: expect.stringMatching(message) }]);
  });

  test("after a failure the hub is left alone for a while, then tried again", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    hub.files = {};
    const models = open();
    await expect(models.prepare(model)).rejects.toThrow("Check the model's name");
    hub.files = tinyModel();
    await expect(models.prepare(model)).rejects.toThrow("HTTP 404");
    expect(hub.requests).toBe(1);
    vi.setSystemTime(Date.now() + 60_000);
    expect(await models.prepare(model)).toBe(sha256(weights));
  });
});
