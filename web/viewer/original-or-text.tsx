import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { lazy, Suspense, useCallback, useMemo, useState } from "react";
import { api } from "../backend/client.ts";
import { boxesQuery } from "../backend/queries.ts";
import type { Original, Range, Version } from "../backend/shapes.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Select } from "../ui/fields.tsx";
import { Notice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { Skeleton } from "../ui/states.tsx";
import { DocumentText } from "./document-text.tsx";

const PdfView = lazy(async () => ({ default: (await import("./pdf/pdf-view.tsx")).PdfView }));

const VIEWS = [
  { value: "original", label: "Original" },
  { value: "text", label: "Text" },
] as const;
const LONGEST_SPOKEN_QUOTE = 2000;

interface Props extends Range {
  sourceId: string;
  version: Version;
  /** One of the version's originals, to show when the range lies in none. */
  first: Original;
}

/** What the person chose, which holds until they open another passage. */
interface Choice {
  passage: string;
  view: (typeof VIEWS)[number]["value"];
  originalId?: string;
}

/** A version that was read from PDFs. It opens on the original page if the range lies on one. */
export function OriginalOrText({ sourceId, version, first, start, end }: Props) {
  const marked = useQuery({
    ...boxesQuery(sourceId, version.id, { start, end }),
    enabled: start < end,
    // Another passage of the same PDF opens without loading it again.
    placeholderData: start < end ? keepPreviousData : undefined,
  });
  const [lastChoice, choose] = useState<Choice>();
  const [failure, setFailure] = useState<string>();
  const onError = useCallback((error: unknown) => setFailure(error instanceof Error ? error.message : `${error}`), []);

  const passage = `${start} ${end}`;
  const choice = lastChoice?.passage === passage ? lastChoice : undefined;
  const quotedId = marked.data?.[0]?.originalId;
  const original = version.originals.find(({ id }) => id === (choice?.originalId ?? quotedId)) ?? first;
  const opensOnPage = start < end ? quotedId !== undefined : first.attachment === null;
  const view = failure ? "text" : (choice?.view ?? (opensOnPage ? "original" : "text"));
  const boxes = useMemo(
    () => marked.data?.filter((box) => box.originalId === original.id) ?? [],
    [marked.data, original.id],
  );
  const url = api.sources[":id"].originals[":originalId"].$path({ param: { id: sourceId, originalId: original.id } });

  const loading = <Skeleton lines={6} className="mx-auto w-full max-w-3xl p-8" />;
  if (marked.isLoading) return loading;
  const retry = (
    <Button size="small" onClick={() => setFailure(undefined)}>
      Try again
    </Button>
  );
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 border-b py-1.5 pr-2 pl-3">
        <Segmented
          label="View"
          options={VIEWS}
          value={view}
          onChange={(chosen) => {
            setFailure(undefined);
            choose({ ...choice, passage, view: chosen });
          }}
        />
        <div className="min-w-0 flex-1 text-muted">
          {version.originals.length > 1 ? (
            <Select
              aria-label="Attachment"
              value={original.id}
              onChange={({ target }) => choose({ passage, view: "original", originalId: target.value })}
            >
              {version.originals.map(({ id, attachment, name }) => (
                <option key={id} value={id}>
                  {attachment ?? name}
                </option>
              ))}
            </Select>
          ) : (
            <p className="truncate">{original.attachment}</p>
          )}
        </div>
        <IconButton asChild label={`Download ${original.name}`}>
          <a href={url} download>
            <Download />
          </a>
        </IconButton>
      </div>
      {failure && (
        <Notice tone="danger" className="shrink-0 rounded-none border-b" action={retry}>
          The original page cannot be shown, so here is its text. {failure}
        </Notice>
      )}
      {view === "text" ? (
        <DocumentText {...{ version, start, end }} />
      ) : (
        <Suspense fallback={loading}>
          <PdfView
            key={url}
            {...{ url, boxes, onError }}
            pageCount={original.pageCount}
            quote={version.text.slice(start, Math.min(end, start + LONGEST_SPOKEN_QUOTE))}
          />
        </Suspense>
      )}
    </>
  );
}
