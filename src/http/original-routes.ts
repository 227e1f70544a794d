import { createRoute } from "@hono/zod-openapi";
import { create as contentDisposition } from "content-disposition";
import { parse as parseRange } from "range-parser";
import { z } from "zod";
import { getBoxes, MOST_MARKED_PAGES, openOriginal, pageBox } from "../sources/read-originals.ts";
import { byId, json, router, type Services, shortText } from "./routing.ts";

const UNSATISFIABLE = 2;

const tags = ["Sources"];
const offset = z.coerce.number<string>().int().min(0).max(1e9).default(0);
const passage = z.object({
  version: shortText.optional().describe("A citation's sourceVersionId; by default the current one"),
  start: offset.describe("Its charStart"),
  end: offset.describe("Its charEnd"),
});

/** Reads on only as fast as the client does, and no further once it has left. */
function streamOf(pieces: AsyncIterator<Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await pieces.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
}

export function originalRoutes({ app }: Services) {
  const { db } = app.store;

  return router()
    .openapi(
      createRoute({
        method: "get",
        path: "/sources/{id}/boxes",
        tags,
        summary: "Where a range of the text stands on the pages of the original PDF",
        request: { params: byId, query: passage },
        responses: {
          200: json(
            z.object({ boxes: z.array(pageBox) }),
            `A box for each line, on up to ${MOST_MARKED_PAGES} pages. An older version has none.`,
          ),
        },
      }),
      async (c) =>
        c.json({ boxes: await getBoxes(db, c.var.user, c.req.valid("param").id, c.req.valid("query")) }, 200),
    )
    .openapi(
      createRoute({
        method: "get",
        path: "/sources/{id}/originals/{originalId}",
        tags,
        summary: "Download a PDF that the current version was read from",
        request: { params: byId.extend({ originalId: shortText }) },
        responses: {
          200: { description: "The file" },
          206: { description: "The one range that the Range header names" },
          416: { description: "The range lies outside the file" },
        },
      }),
      async (c) => {
        const { id, originalId } = c.req.valid("param");
        const { name, size, read } = await openOriginal(db, c.var.user, id, originalId);
        const { code, type, ranges } = parseRange(size, c.req.header("range") ?? "");
        if (type === "bytes" && code === UNSATISFIABLE && ranges.length === 0)
          return c.json({ error: "The range lies outside the file." }, 416, { "Content-Range": `bytes */${size}` });
        const part = type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
        const range = part ? { start: part.start, end: part.end + 1 } : { start: 0, end: size };
        return c.body(streamOf(read(range)), part ? 206 : 200, {
          "Content-Type": "application/pdf",
          // Opened as a page, it would run its scripts in the browser's viewer, under our address.
          "Content-Disposition": contentDisposition(name),
          "Content-Length": String(range.end - range.start),
          "Accept-Ranges": "bytes",
          ...(part && { "Content-Range": `bytes ${part.start}-${part.end}/${size}` }),
        });
      },
    );
}
