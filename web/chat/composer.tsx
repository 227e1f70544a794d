import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { twMerge } from "tailwind-merge";
import { mainInput } from "../shell/shortcuts.ts";
import { IconButton } from "../ui/button.tsx";

const LONGEST_QUESTION = 4000;
/** Safari ends a composition before it sends the Enter that confirms it, and marks that key only by this code. */
const COMPOSING_KEY_CODE = 229;

interface Props {
  placeholder: string;
  draft: string;
  isAnswering: boolean;
  onDraft(text: string): void;
  onSend(question: string): void;
  onStop(): void;
  className?: string;
  children: ReactNode;
}

export function Composer({ placeholder, draft, isAnswering, onDraft, onSend, onStop, className, children }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const question = draft.trim();
  const isTooLong = question.length > LONGEST_QUESTION;
  const canSend = question !== "" && !isTooLong && !isAnswering;

  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.style.height = "auto";
    if (draft) field.current.style.height = `${field.current.scrollHeight}px`;
  }, [draft]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey) return;
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    event.preventDefault();
    if (canSend) onSend(question);
  }

  return (
    <div className={twMerge("mx-auto w-full max-w-3xl shrink-0 px-3 pb-3 md:px-8 md:pb-5", className)}>
      <div className="rounded-2xl border border-line-strong bg-raised shadow-sm ring-accent/15 has-[textarea:focus]:border-accent has-[textarea:focus]:ring-3">
        <textarea
          {...mainInput}
          ref={field}
          aria-label="Question"
          rows={1}
          dir="auto"
          enterKeyHint="send"
          className="block max-h-52 w-full resize-none px-4 pt-3.5 pb-2 text-base outline-none"
          placeholder={placeholder}
          value={draft}
          onChange={(event) => onDraft(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {isTooLong && (
          <p role="alert" className="px-4 text-danger text-xs">
            A question can have up to {LONGEST_QUESTION.toLocaleString("en")} characters.
          </p>
        )}
        <div className="flex items-center justify-between gap-2 p-2 pt-1">
          {children}
          <IconButton
            label={isAnswering ? "Stop" : "Send"}
            variant="primary"
            className="rounded-full"
            disabled={!isAnswering && !canSend}
            onClick={() => (isAnswering ? onStop() : onSend(question))}
          >
            {isAnswering ? <Square className="size-3 fill-current" /> : <ArrowUp />}
          </IconButton>
        </div>
      </div>
    </div>
  );
}
