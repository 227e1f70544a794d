import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { activeSpan } from "#sdk";
import { progressEvent, reply } from "../answer/shapes.ts";
import { chat } from "../chat/chat.ts";
import { getConversation, turn } from "../chat/conversations.ts";
import { search } from "../search/search.ts";
import { MOST_RESULTS, question, searchFilter, searchResponse } from "../search/shapes.ts";
import { errorEvent, eventStream, streamEvents } from "./events.ts";
import { inGraph } from "./in-graph.ts";
import { json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Ask"];
const asking = z.object({ query: question, filter: searchFilter.optional() });

const replyEvent = z.object({
  type: z.literal("reply"),
  reply: reply.describe("Final: it replaces the claims streamed before it"),
});
const answerEvent = z.union([progressEvent, replyEvent, errorEvent]);
const chatEvent = z.union([
  progressEvent,
  turn.extend({ type: z.literal("reply"), conversationId: z.string() }),
  errorEvent,
]);
export type ChatEvent = z.infer<typeof chatEvent>;

const requestOf = (graph: string, { query, filter }: z.infer<typeof asking>) => ({ graph, question: query, filter });

export function askRoutes({ app, limits }: Services) {
  return router()
    .openapi(
      createRoute({
        method: "post",
        path: "/trace",
        tags,
        ...inGraph(app),
        summary: "Search, with each result's scores",
        request: {
          body: jsonBody(
            asking.extend({
              topK: z.int().min(1).max(MOST_RESULTS).default(10),
              sessionId: shortText.optional().describe("Groups the traces of related searches"),
            }),
          ),
        },
        responses: { 200: json(searchResponse, "The best passages that you may read") },
      }),
      async (c) => {
        const body = c.req.valid("json");
        await limits.searches(c.var.user.id);
        activeSpan()?.setAttribute("sessionId", body.sessionId);
        return c.json(await search(app, c.var.user, { ...requestOf(c.var.graph, body), top: body.topK }), 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/answer",
        tags,
        ...inGraph(app),
        summary: "Answer one question, with citations",
        request: { body: jsonBody(asking) },
        responses: { 200: json(reply, "The reply") },
      }),
      async (c) => {
        await limits.answers(c.var.user.id);
        const answered = await app.answer(c.var.user, {
          ...requestOf(c.var.graph, c.req.valid("json")),
          signal: c.req.raw.signal,
        });
        return c.json(answered.reply, 200);
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/answer/stream",
        tags,
        ...inGraph(app),
        summary: "Answer one question, sentence by sentence",
        request: { body: jsonBody(asking) },
        responses: eventStream(answerEvent),
      }),
      async (c) => {
        await limits.answers(c.var.user.id);
        return streamEvents<z.infer<typeof answerEvent>>(c, app.log, async (onEvent, signal) => {
          const answered = await app.answer(c.var.user, {
            ...requestOf(c.var.graph, c.req.valid("json")),
            onEvent,
            signal,
          });
          return { type: "reply", reply: answered.reply };
        });
      },
    )
    .openapi(
      createRoute({
        method: "post",
        path: "/chat",
        tags,
        ...inGraph(app),
        summary: "Ask within a stored conversation. Closing the stream stops the answer.",
        request: {
          body: jsonBody(
            asking.extend({
              conversationId: shortText.min(1).optional().describe("Left out, a new conversation starts"),
            }),
          ),
        },
        responses: eventStream(chatEvent),
      }),
      async (c) => {
        const { user } = c.var;
        const body = c.req.valid("json");
        await limits.answers(user.id);
        const conversation = body.conversationId
          ? await getConversation(app.store.db, user, body.conversationId)
          : undefined;
        return streamEvents<ChatEvent>(c, app.log, async (onEvent, signal) => {
          const saved = await chat(app, user, conversation, { ...requestOf(c.var.graph, body), onEvent, signal });
          return { type: "reply", conversationId: saved.conversationId, ...saved.turn };
        });
      },
    );
}
