import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { twMerge } from "tailwind-merge";

export const TONES = {
  neutral: "bg-hover text-muted",
  info: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  caution: "bg-caution-soft text-caution",
  danger: "bg-danger-soft text-danger",
};
export type Tone = keyof typeof TONES;

interface Props {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = "neutral", action, className, children }: Props & { action?: ReactNode }) {
  const Icon = tone === "danger" ? CircleAlert : tone === "caution" ? TriangleAlert : Info;
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={twMerge(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-xl px-3.5 py-2.5",
        TONES[tone],
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className="mt-0.5" />
        <div className="min-w-0">{children}</div>
      </div>
      {action && <div className="flex gap-2 text-ink">{action}</div>}
    </div>
  );
}

export function FormError({ error }: { error: Error | null }) {
  return error && <Notice tone="danger">{error.message}</Notice>;
}

export function Badge({ tone = "neutral", className, children }: Props) {
  return (
    <span
      className={twMerge(
        "inline-flex h-6 shrink-0 items-center gap-1.5 rounded-full px-2.5 font-medium text-xs [&_svg]:size-3.5",
        TONES[tone],
        className,
      )}
    >
      {children}
    </span>
  );
}
