import { useSyncExternalStore } from "react";
import { readPreference, savePreference } from "./preferences.ts";

export type ThemeChoice = "system" | "light" | "dark";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

function themeOf(stored: string | null): { choice: ThemeChoice; shown: "light" | "dark" } {
  if (stored === "light" || stored === "dark") return { choice: stored, shown: stored };
  return { choice: "system", shown: prefersDark.matches ? "dark" : "light" };
}

let theme = themeOf(readPreference("theme"));

function apply(choice: ThemeChoice): void {
  theme = themeOf(choice);
  document.documentElement.classList.toggle("dark", theme.shown === "dark");
  for (const listener of listeners) listener();
}
prefersDark.addEventListener("change", () => apply(theme.choice));

export function chooseTheme(choice: ThemeChoice): void {
  savePreference("theme", choice);
  apply(choice);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useTheme() {
  return useSyncExternalStore(subscribe, () => theme);
}
