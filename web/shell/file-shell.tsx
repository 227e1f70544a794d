import { Link, Outlet } from "@tanstack/react-router";
import { Logo } from "../ui/logo.tsx";
import { useShortcuts } from "./shortcuts.ts";
import { ThemeButton } from "./theme-button.tsx";

/** The frame under `tracepilot traces FILE`, which has no accounts, documents or status to show. */
export function FileShell({ file }: { file: string }) {
  useShortcuts({ canSearch: false });
  return (
    <div className="flex h-dvh flex-col overflow-clip">
      <header className="flex h-12 shrink-0 items-center gap-3 border-b bg-sunken pr-2 pl-4">
        <Link to="/traces" className="shrink-0 rounded-lg">
          <Logo />
        </Link>
        <p className="min-w-0 flex-1 truncate border-l pl-3 text-muted">{file}</p>
        <ThemeButton />
      </header>
      <main className="flex min-h-0 flex-1 flex-col">
        <Outlet />
      </main>
    </div>
  );
}
