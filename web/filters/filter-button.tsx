import { ChevronDown, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Button } from "../ui/button.tsx";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  isSet: boolean;
}

export function FilterButton({ icon: Icon, isSet, children, ...props }: Props) {
  const tint = isSet ? "bg-accent-soft text-accent hover:bg-accent-soft hover:text-accent" : "";
  return (
    <Button variant="ghost" size="small" className={`min-w-0 max-w-60 shrink ${tint}`} {...props}>
      <Icon />
      <span className="truncate">{children}</span>
      <ChevronDown className="size-3.5 max-sm:hidden" />
    </Button>
  );
}
