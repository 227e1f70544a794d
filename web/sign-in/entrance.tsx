import type { ReactNode } from "react";
import { Logo } from "../ui/logo.tsx";
import { useTitle } from "../ui/page.tsx";

/** The frame of the pages that come before signing in. */
export function Entrance({ title, intro, children }: { title: string; intro?: ReactNode; children?: ReactNode }) {
  useTitle(title);
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 bg-radial-[at_50%_0%] bg-sunken from-accent-soft to-60% to-sunken p-4">
      <Logo />
      <div className="w-full max-w-sm rounded-2xl border bg-raised p-7 shadow-sm">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {intro && <p className="mt-1.5 text-muted leading-6">{intro}</p>}
        {children && <div className="mt-6">{children}</div>}
      </div>
      <p className="text-center text-muted text-xs">
        Ask your company’s knowledge, and check every word of the answer.
      </p>
    </main>
  );
}
