import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { bearerOf } from "../access/authenticator.ts";
import { hasRole } from "../access/reader.ts";
import { messageOf, Problem } from "../errors.ts";
import { MEGABYTE } from "../formats/limits.ts";
import { assertFewEnoughSpans, parseWithinLimits } from "../traces/otlp/limits.ts";
import { readRequest } from "../traces/otlp/read-request.ts";
import { decodeRequest, encodeReply } from "../traces/otlp/wire.ts";
import { projectOfKey } from "../traces/project-keys.ts";
import { personalProject } from "../traces/projects.ts";
import { MOST_SPANS_IN_A_TRACE, saveSpans } from "../traces/save-spans.ts";
import { answerFailure } from "./failures.ts";
import { limitBody } from "./guards.ts";
import type { Env, Services } from "./routing.ts";

const LARGEST_MB = 32;
const PROTOBUF = "application/x-protobuf";

type OtlpEnv = Env & { Variables: { projectId: string } };

const typeOf = ({ req }: Context) => req.header("content-type")?.split(";")[0]?.trim().toLowerCase();

/** The OTLP/HTTP receiver. It takes a key and never a cookie, and acknowledges only what is stored. */
export function otlpRoutes({ app, auth, limits }: Services) {
  const { store } = app;

  async function projectOf(context: Context): Promise<string> {
    const key = bearerOf(context.req.raw.headers);
    const projectId = key && (await projectOfKey(store.db, key));
    if (projectId) return projectId;
    const signedIn = key && (await auth.identify(context.req.raw.headers));
    if (!signedIn)
      throw new Problem("unauthenticated", "Send a project's key, or your API key, as Authorization: Bearer KEY.");
    if (!hasRole(signedIn.user, "member"))
      throw new Problem("forbidden", "Sending traces with your own key needs the member role.");
    return (await personalProject(store.db, signedIn.user)).id;
  }

  return new Hono<OtlpEnv>()
    .post(
      "/v1/traces",
      async (context, next) => {
        context.set("projectId", await projectOf(context));
        await limits.exports(context.var.projectId);
        await next();
      },
      limitBody(LARGEST_MB),
      async (context) => {
        const { spans, faults } = readRequest(await messageIn(context), app.settings.prices);
        const overflow = await saveSpans(store, context.var.projectId, spans);
        const reasons = new Set(
          overflow > 0 ? [...faults, `A trace may have ${MOST_SPANS_IN_A_TRACE} spans.`] : faults,
        );
        const partialSuccess = {
          rejectedSpans: String(faults.length + overflow),
          errorMessage: [...reasons].join(" "),
        };
        return reply(context, 200, reasons.size > 0 ? { partialSuccess } : {});
      },
    )
    .onError((error, context) => {
      const { status, error: message } = answerFailure(error, context, app.log);
      // A sender keeps its spans and tries again after a 503, but not after a 500.
      return reply(context, status === 500 ? 503 : status, { message });
    });
}

async function messageIn(context: Context): Promise<unknown> {
  const type = typeOf(context);
  const encoding = context.req.header("content-encoding")?.toLowerCase() ?? "identity";
  if ((type !== PROTOBUF && type !== "application/json") || (encoding !== "gzip" && encoding !== "identity"))
    throw new HTTPException(415, {
      message: `Send application/json or ${PROTOBUF}, plain or with Content-Encoding: gzip.`,
    });
  const sent = new Uint8Array(await context.req.arrayBuffer());
  try {
    const bytes =
      encoding === "gzip" ? await promisify(gunzip)(sent, { maxOutputLength: LARGEST_MB * MEGABYTE }) : sent;
    const message = type === PROTOBUF ? decodeRequest(bytes) : parseWithinLimits(bytes);
    assertFewEnoughSpans(message);
    return message;
  } catch (cause) {
    if (cause instanceof Problem) throw cause;
    if (cause instanceof Error && "code" in cause && cause.code === "ERR_BUFFER_TOO_LARGE")
      throw new Problem("tooLarge", `Unpacked, the request is larger than the limit of ${LARGEST_MB} MB.`);
    throw new Problem("invalid", `The body is not OTLP: ${messageOf(cause)}`, { cause });
  }
}

function reply(context: Context, status: ContentfulStatusCode, fields: object): Response {
  if (typeOf(context) !== PROTOBUF) return context.json(fields, status);
  return context.body(encodeReply(status === 200 ? "Response" : "Status", fields), status, {
    "Content-Type": PROTOBUF,
  });
}
