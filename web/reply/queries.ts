import { queryOptions } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { api, bodyOf } from "../backend/client.ts";

export const replyApi = api.admin.replies[":id"];

export type ReplyDetail = InferResponseType<typeof replyApi.$get>;
export type Replay = InferResponseType<typeof replyApi.replay.$post>;

export const replyQuery = (id: string) =>
  queryOptions({
    // Under "trace", since it is masked by the same rule, and must be dropped when a source is.
    queryKey: ["trace", "reply", id],
    queryFn: ({ signal }) => bodyOf(replyApi.$get({ param: { id } }, { init: { signal } })),
    refetchInterval: ({ state }) => state.data?.judge.status === "queued" && 2000,
  });
