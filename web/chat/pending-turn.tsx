import { LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";
import { ApiError } from "../backend/client.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Claims } from "./claims.tsx";
import { TurnFrame } from "./thread.tsx";
import type { Asking } from "./use-asking.ts";

const STAGES: Record<Asking["stage"], string> = {
  searching: "Searching your documents…",
  answering: "Reading the best passages…",
  checking: "Checking each claim…",
};

interface Remedies {
  onRetry(): void;
  onEdit(): void;
}

export function PendingTurn({ asking, ...remedies }: Remedies & { asking: Asking }) {
  const { question, stage, claims, citations, error } = asking;
  return (
    <TurnFrame question={question}>
      {error ? (
        <Failure error={error} {...remedies} />
      ) : (
        <>
          {claims.length > 0 && <Claims claims={claims} citations={citations} />}
          <p className="flex items-center gap-2 text-muted">
            <LoaderCircle className="animate-spin text-accent" />
            {claims.length > 0 ? "Writing…" : STAGES[stage]}
          </p>
        </>
      )}
    </TurnFrame>
  );
}

function Failure({ error, onRetry, onEdit }: Remedies & { error: Error }) {
  const [wait, setWait] = useState(error instanceof ApiError ? error.retryAfterSeconds : 0);
  useEffect(() => {
    if (wait <= 0) return;
    const timer = setTimeout(() => setWait(wait - 1), 1000);
    return () => clearTimeout(timer);
  }, [wait]);

  const actions = (
    <>
      <Button size="small" aria-live="off" className="tabular-nums" disabled={wait > 0} onClick={onRetry}>
        {wait > 0 ? `Try again in ${wait} s` : "Try again"}
      </Button>
      <Button size="small" onClick={onEdit}>
        Edit question
      </Button>
    </>
  );
  return (
    <Notice tone="danger" action={actions}>
      {error.message}
    </Notice>
  );
}
