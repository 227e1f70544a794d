import { createRoute } from "@hono/zod-openapi";
import { messageOf, Problem } from "../errors.ts";
import { DEFAULT_MODELS } from "../models/local/defaults.ts";
import { verification, verifyRequest } from "../verify/shapes.ts";
import { verify } from "../verify/verify.ts";
import { json, jsonBody, router, type Services } from "./routing.ts";

export function verifyRoutes({ app, limits }: Services) {
  return router().openapi(
    createRoute({
      method: "post",
      path: "/verify",
      tags: ["Ask"],
      summary: "Check each claim of any system's answer against its sources",
      request: { body: jsonBody(verifyRequest) },
      responses: { 200: json(verification, "Each claim with its label, the reason and the evidence") },
    }),
    async (c) => {
      await limits.answers(c.var.user.id);
      // There is no lesser result to give meanwhile, so the first call waits for the download.
      await app.models.local.prepare(DEFAULT_MODELS.entailer).catch((cause: unknown) => {
        throw new Problem("unavailable", messageOf(cause), { cause });
      });
      return c.json(await verify(app.models, c.req.valid("json")), 200);
    },
  );
}
