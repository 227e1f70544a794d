import { join } from "node:path";
import envPaths from "env-paths";
import type { LocalModelsOptions } from "../types.ts";

/** Tests of real models share the user's cache, so each is downloaded once. */
export const PUBLISHED_MODELS: LocalModelsOptions = {
  directory: process.env.TRACEPILOT_MODELS_DIR || join(envPaths("tracepilot", { suffix: "" }).cache, "models"),
  hubUrl: process.env.HF_ENDPOINT || "https://huggingface.co",
};
