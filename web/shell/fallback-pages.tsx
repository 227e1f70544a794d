import { type ErrorComponentProps, Link } from "@tanstack/react-router";
import { Compass, Lock, type LucideIcon } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { useTitle } from "../ui/page.tsx";
import { EmptyState, ErrorState, Skeleton } from "../ui/states.tsx";

export function DeadEnd(props: { icon: LucideIcon; title: string; children: string }) {
  useTitle(props.title);
  const action = (
    <Button asChild>
      <Link to="/">Start a new chat</Link>
    </Button>
  );
  return <EmptyState {...props} action={action} />;
}

export function NotFoundPage() {
  return (
    <DeadEnd icon={Compass} title="Page not found">
      There is nothing at this address. The link may be incomplete.
    </DeadEnd>
  );
}

export function NotAllowedPage() {
  return (
    <DeadEnd icon={Lock} title="This page is for admins">
      Ask an admin to make the change for you, or to change your role.
    </DeadEnd>
  );
}

export function LoadingPage() {
  return <Skeleton className="mx-auto w-full max-w-3xl p-10" />;
}

/** Reloading also mends the usual cause: a script that an upgrade of the server has replaced. */
export function CrashPage({ error }: ErrorComponentProps) {
  return (
    <ErrorState error={error instanceof Error ? error : new Error(String(error))} onRetry={() => location.reload()} />
  );
}
