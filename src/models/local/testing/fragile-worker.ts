import { serve } from "../runtime/serve.ts";

serve(async (request: string): Promise<string> => {
  if (request === "crash") process.exit(3);
  if (request === "throw") throw new Error("refused");
  return request === "wait" ? new Promise(() => {}) : request;
});
