import { CloudAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";

interface Props {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: Props) {
  return (
    <div className="m-auto flex max-w-md flex-col items-center px-4 py-12 text-center">
      <div className="grid size-11 place-items-center rounded-xl border bg-raised text-muted shadow-xs">
        <Icon className="size-5" />
      </div>
      <h2 className="mt-4 font-semibold text-base">{title}</h2>
      <p className="mt-1 max-w-full text-pretty text-muted leading-6">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry(): unknown }) {
  return (
    <div role="alert" className="m-auto">
      <EmptyState icon={CloudAlert} title="That did not load" action={<Button onClick={onRetry}>Try again</Button>}>
        {error.message}
      </EmptyState>
    </div>
  );
}

/** Stands in for a query that has no data yet. */
export function Pending({
  query,
  className,
}: {
  query: { error: Error | null; refetch(): unknown };
  className?: string;
}) {
  return query.error ? (
    <ErrorState error={query.error} onRetry={query.refetch} />
  ) : (
    <Skeleton lines={6} className={className} />
  );
}

const WIDTHS = ["w-2/5", "w-full", "w-11/12", "w-3/5", "w-5/6", "w-2/3"];

export function Skeleton({ lines = 4, className = "" }: { lines?: number; className?: string }) {
  return (
    <div
      role="status"
      aria-label="Loading"
      className={`grid content-start gap-3.5 motion-safe:animate-pulse ${className}`}
    >
      {WIDTHS.slice(0, lines).map((width) => (
        <div key={width} className={`h-3.5 rounded-full bg-hover ${width}`} />
      ))}
    </div>
  );
}

export function Progress({ label, share }: { label: string; share: number }) {
  const percent = Math.round(Math.min(1, share || 0) * 100);
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1.5 rounded-full bg-line">
      <div className="h-full rounded-full bg-brand transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}
