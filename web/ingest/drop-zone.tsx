import { useQuery } from "@tanstack/react-query";
import { ChevronDown, CloudUpload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { statusQuery } from "../backend/queries.ts";
import { Button } from "../ui/button.tsx";
import { Popover } from "../ui/popover.tsx";
import { droppedOffers, offerOf } from "./dropped-files.ts";
import { ReaderPicker } from "./reader-picker.tsx";
import { ReadersSummary } from "./readers-summary.tsx";
import { upload } from "./uploads.ts";

export function DropZone() {
  const picker = useRef<HTMLInputElement>(null);
  const [readers, setReaders] = useState<string[]>([]);
  const [isDragging, setDragging] = useState(false);
  const extensions = useQuery(statusQuery).data?.extensions;

  // The whole window takes the drop: after a near miss, the browser would leave the app to show the file.
  useEffect(() => {
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void upload(droppedOffers(event.dataTransfer), readers);
    }
    const mounted = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: mounted.signal });
    return () => mounted.abort();
  }, [readers]);

  return (
    <section
      aria-label="Add documents"
      className={`rounded-2xl border border-dashed ${isDragging ? "border-accent bg-accent-soft" : "border-line-strong bg-sunken"}`}
    >
      <div className="flex flex-col items-center px-4 py-7 text-center">
        <CloudUpload className="size-7 text-accent" strokeWidth={1.5} />
        <p className="mt-2 font-medium text-base">{isDragging ? "Drop to upload" : "Drop files or folders here"}</p>
        <p className="mt-1 max-w-md text-balance text-muted text-xs leading-5">
          PDFs and scans, documents, spreadsheets, slides, mail, web pages, e-books, images, text, code, and ZIP
          archives of these.{" "}
          <Popover
            label="File types"
            trigger={
              <button type="button" className="text-accent underline underline-offset-2">
                All file types
              </button>
            }
          >
            <p className="p-2 text-muted text-xs leading-5">{extensions?.toSorted().join(" ")}</p>
          </Popover>
        </p>
        <Button variant="primary" className="mt-4" onClick={() => picker.current?.click()}>
          Choose files
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            void upload([...(target.files ?? [])].map(offerOf), readers);
            // Otherwise choosing the same file again would not count as a change.
            target.value = "";
          }}
        />
      </div>
      <div className="flex flex-wrap items-center justify-center gap-x-2 border-t border-dashed px-4 py-2 text-muted">
        Who can read new files
        <Popover
          label="Who can read new files"
          trigger={
            <Button variant="ghost" size="small" className="max-w-56 text-ink">
              <span className="sr-only">Readers of new files:</span>
              <ReadersSummary readers={readers} />
              <ChevronDown className="size-3.5 text-muted" />
            </Button>
          }
        >
          <ReaderPicker readers={readers} onChange={setReaders} />
        </Popover>
      </div>
    </section>
  );
}
