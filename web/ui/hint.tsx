import { Tooltip } from "radix-ui";
import { type MouseEvent, type ReactNode, useState } from "react";

interface Props {
  trigger: ReactNode;
  /** For a trigger that does nothing else, so that a finger can open it too. */
  opensOnPress?: boolean;
  side?: "top" | "right" | "bottom";
  children: ReactNode;
}

/** Shows while its trigger is hovered or focused. */
export function Hint({ trigger, opensOnPress, side = "right", children }: Props) {
  const [isOpen, setOpen] = useState(false);
  function open(event: MouseEvent) {
    event.preventDefault();
    setOpen(true);
  }
  // A phone has no room beside anything.
  const placed = matchMedia("(min-width: 48rem)").matches ? side : "bottom";
  return (
    <Tooltip.Provider delayDuration={200}>
      <Tooltip.Root open={isOpen} onOpenChange={setOpen}>
        <Tooltip.Trigger asChild onClick={opensOnPress ? open : undefined}>
          {trigger}
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            side={placed}
            sideOffset={8}
            collisionPadding={8}
            className="z-50 w-76 max-w-[calc(100vw-1rem)] rounded-xl border bg-raised p-3 text-xs shadow-lg not-data-[state=closed]:motion-safe:animate-appear"
          >
            {children}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
