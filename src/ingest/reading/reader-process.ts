import { enableCompileCache, flushCompileCache } from "node:module";
import { Worker } from "node:worker_threads";
import { entryPoint } from "../../config/entry-point.ts";
import { setOcrLanguages } from "../../formats/ocr/languages.ts";
import { MORE, type ReadingSettings, type ReadRequest } from "./messages.ts";

enableCompileCache();
const settings: ReadingSettings = JSON.parse(process.argv[2] ?? "");
setOcrLanguages(settings.ocr);

// A terminal signals the whole group, but the parent decides what becomes of the file.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
// An ordinary exit would wait for a read that is stuck on a dead drive.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
new Worker(entryPoint("watchdog", import.meta.url), { workerData: settings.memoryMegabytes, execArgv: [] }).unref();

const loading = import("./send-entries.ts");
let taken = Promise.withResolvers<void>();

process.on("message", async (message: ReadRequest | typeof MORE) => {
  if (message === MORE) return taken.resolve();
  taken.resolve();
  const { sendEntries } = await loading;
  await sendEntries(message, {
    signalLife: () => process.send?.({}),
    async send(batch) {
      await taken.promise;
      taken = Promise.withResolvers();
      // What is still buffered would be lost if the next member stopped this process.
      await new Promise((resolve) => process.send?.(batch, resolve));
    },
  });
  flushCompileCache();
});
