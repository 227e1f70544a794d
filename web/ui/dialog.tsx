import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { twMerge } from "tailwind-merge";
import { Button, IconButton } from "./button.tsx";
import { FormError } from "./notice.tsx";
import { useReturnFocus } from "./use-return-focus.ts";

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, onClose, children }: Props & { description: string }) {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-black/50 p-4">
          <Radix.Content
            onCloseAutoFocus={returnFocus}
            className="relative w-full min-w-0 max-w-md rounded-2xl border bg-raised p-5 shadow-2xl outline-none motion-safe:animate-appear"
          >
            <Radix.Title className="pr-8 font-semibold text-base">{title}</Radix.Title>
            <Radix.Description className="mt-1 mb-4 text-muted">{description}</Radix.Description>
            {children}
            <IconButton label="Close" className="absolute top-4 right-4" onClick={onClose}>
              <X />
            </IconButton>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-5 flex justify-end gap-2">{children}</div>;
}

interface FormActionsProps {
  label: string;
  mutation: { error: Error | null; isPending: boolean };
  onCancel(): void;
}

/** The end of a form in a dialog: why it failed, if it did, and its buttons. */
export function FormActions({ label, mutation, onCancel }: FormActionsProps) {
  return (
    <>
      <FormError error={mutation.error} />
      <DialogActions>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={mutation.isPending}>
          {label}
        </Button>
      </DialogActions>
    </>
  );
}

/** A panel over the page, for narrow screens. `className` places it. */
export function Sheet({ title, className, onClose, children }: Props & { className: string }) {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-30 bg-black/50" />
        <Radix.Content
          aria-describedby={undefined}
          // Radix skips links when it picks what to focus, and would land halfway down a menu.
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            if (event.target instanceof HTMLElement) event.target.focus();
          }}
          onCloseAutoFocus={returnFocus}
          className={twMerge("fixed z-30 flex flex-col overflow-hidden bg-page shadow-2xl outline-none", className)}
        >
          <Radix.Title className="sr-only">{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
