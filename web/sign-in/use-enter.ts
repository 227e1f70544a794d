import { useRouter } from "@tanstack/react-router";
import { meQuery, queryClient } from "../backend/queries.ts";
import type { User } from "../backend/shapes.ts";

/** Anyone can write a link with `next`, so only a path on this origin is followed. */
function ownPath(next: string): string {
  const url = URL.parse(next, location.origin);
  const isOwn = url?.origin === location.origin && !url.pathname.startsWith("//") && url.pathname !== "/login";
  return isOwn ? url.pathname + url.search : "/";
}

/** Takes someone who has just signed in to where they were going. */
export function useEnter(next = "/"): (user: User) => void {
  const router = useRouter();
  return (user) => {
    // Drops what an earlier user read. This page's own queries stay, or they would be fetched again.
    queryClient.removeQueries({ type: "inactive" });
    queryClient.setQueryData(meQuery.queryKey, user);
    router.history.replace(ownPath(next));
  };
}
