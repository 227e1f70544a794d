import { keepPreviousData, queryOptions, useMutation } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { api, bodyOf } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import { toastFailure } from "../ui/toasts.tsx";

export const routes = api.admin.entities;

export type ListedEntity = InferResponseType<typeof routes.$get>["entities"][number];
export type Review = InferResponseType<typeof routes.review.$get>;

export interface EntityFilter {
  text: string;
  type?: ListedEntity["type"];
  merged?: boolean;
}

export const entitiesQuery = ({ text, type, merged = false }: EntityFilter, limit: number, offset = 0) =>
  queryOptions({
    queryKey: ["sources", "entities", text, type, merged, limit, offset],
    queryFn: () =>
      bodyOf(routes.$get({ query: { text, type, merged: `${merged}`, limit: `${limit}`, offset: `${offset}` } })),
    placeholderData: keepPreviousData,
  });

export const reviewQuery = queryOptions({
  queryKey: ["sources", "entities", "review"],
  queryFn: () => bodyOf(routes.review.$get()),
});

export const refreshEntities = () => queryClient.invalidateQueries({ queryKey: ["sources", "entities"] });

/** For a button that makes or undoes a decision. */
export function useDecision(mutationFn: () => Promise<unknown>) {
  const { mutate, isPending } = useMutation({ mutationFn, onSettled: refreshEntities, onError: toastFailure });
  return { busy: isPending, onClick: () => mutate() };
}
