import { Link, useNavigate } from "@tanstack/react-router";
import { createContext, type ReactNode, use } from "react";
import type { Scope, Selection } from "./queries.ts";

/** The period and filters of the figures below, which their links keep. */
export const InScope = createContext<Scope>({});

interface Props extends Selection {
  className?: string;
  children: ReactNode;
}

export function RepliesLink({ className = "font-medium text-accent hover:underline", children, ...selection }: Props) {
  return (
    <Link to="/admin/replies" search={{ ...use(InScope), ...selection }} className={className}>
      {children}
    </Link>
  );
}

export function useOpenReplies() {
  const [scope, navigate] = [use(InScope), useNavigate()];
  return (selection: Selection) => navigate({ to: "/admin/replies", search: { ...scope, ...selection } });
}
