import { expect } from "@playwright/test";
import type { Install } from "./fixtures.ts";

const question = "How many weeks of parental leave does a new parent get?";
const made = new WeakMap<Install, Record<string, string>>();

/** The pages of a reply and of a suite that has a baseline, each with text that shows once it has loaded. */
export async function evaluatedPages(install: Install): Promise<Record<string, string>> {
  const pages = made.get(install) ?? (await evaluate(install));
  made.set(install, pages);
  return pages;
}

async function evaluate({ api }: Install): Promise<Record<string, string>> {
  const post = async (path: string, data = {}) => (await api.post(`/api/${path}`, { data })).json();
  const reply = await post("answer", { query: question });
  const suite = await post("eval-suites", { name: "Every page", cases: [{ question, minSources: 2 }] });
  async function run() {
    const { id } = await post(`eval-suites/${suite.id}/run`);
    const read = async () => (await api.get(`/api/eval-runs/${id}`)).json();
    await expect.poll(async () => (await read()).state, { intervals: [200] }).toBe("done");
    return read();
  }
  await post(`eval-runs/${(await run()).id}/pin`);
  const { results } = await run();
  return {
    [`/admin/reply/${reply.id}`]: "Quality components",
    [`/admin/evals?mode=suites&suite=${suite.id}`]: "Answers by run",
    [`/admin/eval-case/${results[0].id}`]: "Baseline answer",
  };
}
