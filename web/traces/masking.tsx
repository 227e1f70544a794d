import { useMutation } from "@tanstack/react-query";
import { Eye, History } from "lucide-react";
import { useState } from "react";
import { useMe } from "../backend/queries.ts";
import type { Trace } from "../backend/shapes.ts";
import { Button } from "../ui/button.tsx";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { Field, submitting } from "../ui/fields.tsx";
import { Notice } from "../ui/notice.tsx";
import { Popover } from "../ui/popover.tsx";
import { localTime } from "../wording/dates.ts";

interface Revealable {
  /** What holds the text, such as "trace". */
  noun: string;
  /** What a reveal shows, where that is not just this text. */
  extent?: string;
  /** Reveals it, and loads it again. */
  onReveal(reason: string): Promise<unknown>;
}

/** Says what is masked, lets an admin reveal it, and shows who has. */
export function Masking({ isMasked, reveals, ...revealable }: Revealable & Pick<Trace, "isMasked" | "reveals">) {
  const { role } = useMe();
  const [isAsking, setAsking] = useState(false);
  if (!isMasked && reveals.length === 0) return null;
  const actions = (
    <>
      {reveals.length > 0 && <PastReveals reveals={reveals} />}
      {isMasked && role === "admin" && (
        <Button size="small" onClick={() => setAsking(true)}>
          <Eye /> Reveal
        </Button>
      )}
    </>
  );
  return (
    <>
      <Notice tone={isMasked ? "info" : "neutral"} className="py-1.5 pr-1.5" action={actions}>
        {isMasked
          ? "Text that was not meant for you is masked. Timings, tokens and scores are not."
          : `An admin has revealed this ${revealable.noun}'s text, most recently ${reveals[0]?.email}.`}
      </Notice>
      {isAsking && <RevealDialog {...revealable} onClose={() => setAsking(false)} />}
    </>
  );
}

function PastReveals({ reveals }: Pick<Trace, "reveals">) {
  const trigger = (
    <Button size="small">
      <History /> Past reveals
    </Button>
  );
  return (
    <Popover label="Past reveals" trigger={trigger}>
      <ul className="divide-y">
        {reveals.map(({ email, at, detail }) => (
          <li key={at + email} className="p-2">
            <p className="truncate font-medium">{email}</p>
            <p className="text-muted text-xs">{localTime(at)}</p>
            <p className="mt-1">{detail || "No reason given."}</p>
          </li>
        ))}
      </ul>
    </Popover>
  );
}

function RevealDialog({ noun, extent = "it", onReveal, onClose }: Revealable & { onClose(): void }) {
  const reveal = useMutation({ mutationFn: onReveal, onSuccess: onClose });
  return (
    <Dialog
      title="Reveal the masked text?"
      description={`For an hour, you will see ${extent}. This is audited: everyone who can open the ${noun} sees who revealed it, when and why.`}
      onClose={onClose}
    >
      <form className="space-y-3" onSubmit={submitting((field) => reveal.mutate(field("reason").trim()))}>
        <Field label="Reason (optional)" name="reason" maxLength={200} autoComplete="off" />
        <FormActions label="Reveal" mutation={reveal} onCancel={onClose} />
      </form>
    </Dialog>
  );
}
