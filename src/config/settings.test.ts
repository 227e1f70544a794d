import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

test("by default the server is local, and a key alone names no provider", () => {
  const settings = readSettings({ OPENAI_API_KEY: "key", PORT: "", TRACEPILOT_MODEL: "" });
  expect(settings).toMatchObject({ host: "127.0.0.1", port: 5000, answerModel: undefined, embeddingModel: undefined });
});

test("judging and routing use the answer model unless they name another", () => {
  const settings = readSettings({
    TRACEPILOT_MODEL: "ollama:qwen3:8b",
    TRACEPILOT_JUDGE_MODEL: "groq:org/judge",
    GROQ_API_KEY: "key",
  });
  expect(settings.routerModel).toMatchObject({ provider: "ollama", model: "qwen3:8b" });
  expect(settings.judgeModel).toMatchObject({ provider: "groq", model: "org/judge", apiKey: "key" });
});

test.each([
  [{ TRACEPILOT_MODEL: "some-model" }, "must be provider:model"],
  [{ TRACEPILOT_MODEL: "openai:some-model" }, "OPENAI_API_KEY must be set"],
  [{ TRACEPILOT_MODEL: "openai-compatible:x" }, "OPENAI_COMPATIBLE_BASE_URL"],
  [{ PORT: "http" }, "PORT"],
  [{ DATABASE_URL: "mysql://db" }, "postgres://"],
])("%o is refused with its cause", (variables, cause) => expect(() => readSettings(variables)).toThrow(cause));
