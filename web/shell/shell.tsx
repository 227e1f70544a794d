import { Link, Outlet, useRouter } from "@tanstack/react-router";
import { Menu, SquarePen } from "lucide-react";
import { useEffect, useState } from "react";
import { useMe } from "../backend/queries.ts";
import { useTabGraph } from "../backend/tab-graph.ts";
import { IconButton } from "../ui/button.tsx";
import { Sheet } from "../ui/dialog.tsx";
import { Logo } from "../ui/logo.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { FileShell } from "./file-shell.tsx";
import { useShortcuts } from "./shortcuts.ts";
import { Sidebar } from "./sidebar.tsx";
import { StatusBar } from "./status-bar.tsx";
import { useLeaveVanishedGraph } from "./use-graphs.ts";

export function Shell() {
  const { viewing } = useMe();
  return viewing ? <FileShell file={viewing} /> : <ServerShell />;
}

function ServerShell() {
  const router = useRouter();
  const isWide = useMediaQuery("(min-width: 48rem)");
  const [isMenuOpen, setMenuOpen] = useState(false);
  useEffect(() => router.subscribe("onBeforeNavigate", () => setMenuOpen(false)), [router]);
  useShortcuts({ canSearch: true });
  useLeaveVanishedGraph();
  const graph = useTabGraph();

  return (
    <div className="flex h-dvh flex-col overflow-clip md:flex-row">
      <a
        href="#main"
        className="fixed top-2 left-2 z-50 -translate-y-16 rounded-lg bg-brand px-3 py-2 text-white focus:translate-y-0"
      >
        Skip to content
      </a>
      {isWide ? (
        <div className="flex w-64 shrink-0 flex-col border-r bg-sunken">
          <Sidebar />
        </div>
      ) : (
        <header className="flex h-12 shrink-0 items-center justify-between border-b px-2">
          <IconButton label="Open menu" className="size-10" onClick={() => setMenuOpen(true)}>
            <Menu className="size-5" />
          </IconButton>
          <Logo />
          <IconButton asChild label="New chat" className="size-10">
            <Link to="/">
              <SquarePen className="size-5" />
            </Link>
          </IconButton>
        </header>
      )}
      {isMenuOpen && !isWide && (
        <Sheet title="Menu" className="inset-y-0 left-0 w-72 bg-sunken" onClose={() => setMenuOpen(false)}>
          <Sidebar />
        </Sheet>
      )}
      <main id="main" tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
        <StatusBar />
        <Outlet key={graph} />
      </main>
    </div>
  );
}
