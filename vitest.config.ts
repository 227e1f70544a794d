import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,sdk,web}/**/*.test.ts"],
    // The first run downloads the models.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
