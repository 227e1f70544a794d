import { useNavigate } from "@tanstack/react-router";
import { useEffect } from "react";

/** Spread on the field that `/` should focus. */
export const mainInput = { "aria-keyshortcuts": "/" };

export function focusMainInput(): void {
  document.querySelector<HTMLElement>("[aria-keyshortcuts='/']")?.focus();
}

/** `/` focuses the page's main field, and Ctrl+K or ⌘K opens search. */
export function useShortcuts({ canSearch }: { canSearch: boolean }): void {
  const navigate = useNavigate();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const [target] = event.composedPath();
      if (!(target instanceof Element) || target.closest("[role=dialog], [role=menu]")) return;
      const hasModifier = event.metaKey || event.ctrlKey;
      if (canSearch && hasModifier && event.key === "k") {
        event.preventDefault();
        if (location.pathname === "/search") focusMainInput();
        else void navigate({ to: "/search" });
      } else if (event.key === "/" && !hasModifier && !target.closest("input, textarea, select, [contenteditable]")) {
        event.preventDefault();
        focusMainInput();
      }
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [navigate, canSearch]);
}
