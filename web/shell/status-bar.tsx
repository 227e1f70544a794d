import { useQuery } from "@tanstack/react-query";
import { LoaderCircle, TriangleAlert } from "lucide-react";
import { statusQuery } from "../backend/queries.ts";
import type { Status } from "../backend/shapes.ts";
import { TONES } from "../ui/notice.tsx";
import { Progress } from "../ui/states.tsx";
import { countOf, timeLeft } from "../wording/quantities.ts";

const MEANWHILE = "Search uses keywords meanwhile.";

/** The one thing most worth knowing: a failure, then a download, then indexing. */
function newsOf({ models, embedding, passages }: Status): { text: string; isFailure?: true; share?: number } | null {
  const failure = models.find((model) => model.state === "failed")?.message ?? embedding?.error;
  if (failure) return { text: embedding ? `${failure.replace(/\.?$/, ".")} ${MEANWHILE}` : failure, isFailure: true };

  const loading = models.find((model) => model.state !== "ready");
  if (loading) {
    const { message, receivedBytes = 0, totalBytes } = loading;
    return {
      text: embedding ? `${message.replace(/\.?$/, ".")} ${MEANWHILE}` : message,
      share: totalBytes ? receivedBytes / totalBytes : undefined,
    };
  }

  if (!embedding) return null;
  const estimate = embedding.secondsLeft === null ? "" : `, ${timeLeft(embedding.secondsLeft)}`;
  return {
    text: `Indexing ${countOf(embedding.waiting, "passage")} by meaning${estimate}. Keyword search already works.`,
    share: 1 - embedding.waiting / passages,
  };
}

export function StatusBar() {
  const { data, error } = useQuery(statusQuery);
  const news = error ? { text: error.message, isFailure: true, share: undefined } : data && newsOf(data);
  if (!news) return null;
  return (
    <div
      // Progress changes every few seconds, which is too often to read aloud.
      role={news.isFailure ? "alert" : undefined}
      className={`flex shrink-0 items-center gap-2.5 border-b px-4 py-2 text-xs ${news.isFailure ? TONES.caution : "bg-sunken text-muted"}`}
    >
      {news.isFailure ? <TriangleAlert className="size-3.5" /> : <LoaderCircle className="size-3.5 animate-spin" />}
      <p className="min-w-0 flex-1">{news.text}</p>
      {news.share !== undefined && (
        <div className="w-12 shrink-0 md:w-28">
          <Progress label="Preparing search" share={news.share} />
        </div>
      )}
    </div>
  );
}
