import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import type { InferRequestType, InferResponseType } from "hono/client";
import { api, bodyOf } from "../backend/client.ts";
import { refreshTraces } from "../backend/trace-queries.ts";
import type { Period } from "../observability/use-report.ts";

const { quality, replies, gaps, chats, questions } = api.admin;
const chat = chats[":id"];

export type QualityReport = InferResponseType<typeof quality.$get>;
export type ReplyList = InferResponseType<typeof replies.$get>;
export type Gap = InferResponseType<typeof gaps.$get>["gaps"][number];
export type ChatRow = InferResponseType<typeof chats.$get>["chats"][number];
export type ChatDetail = InferResponseType<typeof chat.$get>;
export type ReplyKind = keyof QualityReport["counts"];
export type MeasureName = NonNullable<InferRequestType<typeof replies.$get>["query"]["measure"]>;

export interface Scope {
  range?: Period["range"];
  environment?: string;
  model?: string;
}

/** Narrows a scope to the replies behind one figure. */
export interface Selection {
  kind?: ReplyKind;
  measure?: MeasureName;
  from?: string;
  until?: string;
  gap?: string;
}

type Paged<Query> = Query & { page?: number };

/** Under "trace", since the same rule masks these, and they are dropped together. */
const view = <Body>(key: unknown[], load: () => Promise<{ json(): Promise<Body> }>) =>
  queryOptions({
    queryKey: ["trace", "quality", ...key],
    queryFn: () => bodyOf(load()),
    placeholderData: keepPreviousData,
  });

const paged = <Query>({ page, ...query }: Paged<Query>) => ({ ...query, page: String(page || 1) });

export function reportQuery(scope: Scope) {
  const query = { ...scope, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  return { ...view(["report", query], () => quality.$get({ query })), refetchInterval: 60_000 };
}

export const repliesQuery = (asked: Paged<Scope & Selection>) =>
  view(["replies", asked], () => replies.$get({ query: paged(asked) }));

export const gapsQuery = (asked: Paged<Scope>) => view(["gaps", asked], () => gaps.$get({ query: paged(asked) }));

export const chatsQuery = (asked: Paged<Scope & { flagged?: "true" }>) =>
  view(["chats", asked], () => chats.$get({ query: paged(asked) }));

export const chatQuery = (id: string, page?: number) =>
  view(["chat", id, page], () => chat.$get({ param: { id }, query: paged({ page }) }));

export const revealQuestions = (reason: string) => questions.reveal.$post({ json: { reason } }).then(refreshTraces);
