import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import { activeSpan } from "#sdk";
import type { UserReader } from "../access/reader.ts";
import { progressEvent, reply } from "../answer/shapes.ts";
import { chat } from "../chat/chat.ts";
import { getConversation, turn } from "../chat/conversations.ts";
import { retrieve } from "../search/retrieve.ts";
import { searchedOf } from "../search/searched.ts";
import { MOST_RESULTS, question, searchFilter, searchResponse } from "../search/shapes.ts";
import { findSession, saveTrace } from "../studio/sessions.ts";
import { errorEvent, eventStream, streamEvents } from "./events.ts";
import { inGraph } from "./in-graph.ts";
import { json, jsonBody, router, type Services, shortText } from "./routing.ts";

const tags = ["Ask"];
const asking = z.object({ query: question, filter: searchFilter.optional() });
const askingInSession = asking.extend({
  sessionId: shortText
    .optional()
    .describe("One of your sessions stores this, and decides the graph. Any other id only groups traces."),
});

const searchEvent = z.object({ type: z.literal("search"), search: searchResponse });
const replyEvent = z.object({
  type: z.literal("reply"),
  reply: reply.describe("Final: it replaces the claims streamed before it"),
});
const answerEvent = z.union([progressEvent, searchEvent, replyEvent, errorEvent]);
export type AnswerEvent = z.infer<typeof answerEvent>;
const chatEvent = z.union([
  progressEvent,
  turn.extend({ type: z.literal("reply"), conversationId: z.string() }),
  errorEvent,
]);
export type ChatEvent = z.infer<typeof chatEvent>;

const requestOf = (graph: string, { query, filter }: z.infer<typeof asking>) => ({ graph, question: query, filter });

export function askRoutes({ app, limits }: Services) {
  const { db } = app.store;
  const joinSession = (user: UserReader, sessionId: string | undefined) => {
    activeSpan()?.setAttribute("sessionId", sessionId);
    return findSession(db, user, sessionId);
  };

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
            askingInSession.extend({
              topK: z.int().min(1).max(MOST_RESULTS).default(10),
            }),
          ),
        },
        responses: { 200: json(searchResponse, "The best passages that you may read") },
      }),
      async (c) => {
        const { user, graph } = c.var;
        const body = c.req.valid("json");
        await limits.searches(user.id);
        const session = await joinSession(user, body.sessionId);
        const request = { ...requestOf(session?.graph ?? graph, body), top: body.topK };
        const searched = searchedOf(await retrieve(app, user, request));
        if (session) await saveTrace(db, session, { query: body.query, ...searched });
        return c.json(searched.search, 200);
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
        request: {
          body: jsonBody(
            askingInSession.extend({
              withSearch: z.boolean().optional().describe("Sends the search behind the answer first"),
            }),
          ),
        },
        responses: eventStream(answerEvent),
      }),
      async (c) => {
        const { user, graph } = c.var;
        const body = c.req.valid("json");
        await limits.answers(user.id);
        const session = await joinSession(user, body.sessionId);
        return streamEvents<AnswerEvent>(c, app.log, async (onEvent, signal) => {
          const { reply, searched } = await app.answer(user, {
            ...requestOf(session?.graph ?? graph, body),
            turn: session && { conversationId: session.id, asked: body.query },
            onSearch: (search) => body.withSearch && onEvent({ type: "search", search }),
            onEvent,
            signal,
          });
          if (session) await saveTrace(db, session, { query: body.query, ...searched, reply });
          return { type: "reply", reply };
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
        const conversation = body.conversationId ? await getConversation(db, user, body.conversationId) : undefined;
        return streamEvents<ChatEvent>(c, app.log, async (onEvent, signal) => {
          const saved = await chat(app, user, conversation, { ...requestOf(c.var.graph, body), onEvent, signal });
          return { type: "reply", conversationId: saved.conversationId, ...saved.turn };
        });
      },
    );
}
