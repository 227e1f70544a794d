import { useSyncExternalStore } from "react";
import { readPreference, savePreference } from "../ui/preferences.ts";

let current: { userId: string; graph: string } | undefined;
const listeners = new Set<() => void>();

const preferenceOf = (userId: string) => `graph:${userId}`;

/** Each tab keeps its own graph, so that a switch in one does not move another. */
export function setTabGraph(userId: string, graph: string): void {
  current = { userId, graph };
  savePreference(preferenceOf(userId), graph, "sessionStorage");
  for (const listener of listeners) listener();
}

/** A reloaded tab stays where it was, and a new one starts where the user last switched to. */
export async function settleTabGraph(userId: string, lastChosen: () => Promise<string>): Promise<void> {
  if (current?.userId === userId) return;
  setTabGraph(userId, readPreference(preferenceOf(userId), "sessionStorage") ?? (await lastChosen()));
}

export function graphHeaders(): Record<string, string> {
  return current ? { "TracePilot-Graph": current.graph } : {};
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useTabGraph = () => useSyncExternalStore(subscribe, () => current?.graph);
