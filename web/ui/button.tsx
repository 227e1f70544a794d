import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps } from "react";
import { twMerge } from "tailwind-merge";

const VARIANTS = {
  primary: "bg-brand text-white shadow-xs hover:brightness-95",
  outline: "border bg-raised shadow-xs hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger text-page shadow-xs hover:brightness-95",
};
const SIZES = { medium: "h-9 px-3.5", small: "h-8 px-2.5", icon: "size-8" };

interface Props extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Styles the child, such as a link, in place of a button. */
  asChild?: boolean;
  busy?: boolean;
}

export function Button({ variant = "outline", size = "medium", asChild, busy, children, ...props }: Props) {
  const className = twMerge(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg font-medium text-sm disabled:opacity-50 aria-disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
    props.className,
  );
  if (asChild) {
    return (
      <Slot.Root {...props} className={className}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button type="button" {...props} className={className} disabled={props.disabled || busy}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...props }: Props & { label: string }) {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...props} />;
}
