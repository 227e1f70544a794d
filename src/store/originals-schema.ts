/** A stretch of a file that is too large for one row. See `pieces.ts`. */
interface Piece {
  ownerId: string;
  position: number;
  bytes: Uint8Array;
}

export interface OriginalsSchema {
  /** The PDFs that a source's current version was read from. */
  originals: {
    id: string;
    sourceId: string;
    versionId: string;
    position: number;
    attachment: string | null;
    size: number;
    pageCount: number;
  };
  /** A page that has text: the range that its words span, and their boxes as JSON. */
  originalPages: { originalId: string; page: number; charStart: number; charEnd: number; words: string };
  originalPieces: Piece;
  /** An upload, until its job is done. */
  jobPieces: Piece;
}
