import { Editions } from "../search/editions.ts";
import { cellsOfUnit, readableUnit } from "../sources/chunk.ts";
import type { StoredChunk } from "../sources/read-sources.ts";
import type { Unit } from "../text/document.ts";
import { type Conflict, conflictBetween, SAME_SENTENCE } from "./conflict.ts";
import { hasOwnSubject } from "./own-subject.ts";
import { likeness, type Statement, statementOf } from "./statement.ts";

export interface Sentence {
  chunk: StoredChunk;
  unit: Unit;
  text: string;
  statement: Statement;
}

/** Finds, among the passages retrieved for a question, where another source has a sentence of the same wording. */
export class Counterparts {
  readonly editions: Editions;
  readonly sentences: Sentence[];
  readonly #question: string;

  constructor(chunks: StoredChunk[], question: string) {
    this.editions = new Editions(chunks, question);
    this.#question = question;
    this.sentences = chunks.flatMap((chunk) =>
      chunk.units
        .filter(({ kind }) => kind !== "heading" && kind !== "header")
        .map((unit) => {
          const text = readableUnit(chunk, unit);
          return { chunk, unit, text, statement: statementOf(text, chunk.language) };
        }),
    );
  }

  /** Whether the edition that the question wants has this sentence too, changed or not. */
  isReplaced({ chunk, statement }: Sentence): boolean {
    return this.sentences.some(
      (other) =>
        other.chunk !== chunk &&
        likeness(statement, other.statement) >= SAME_SENTENCE.inEditions.likeness &&
        this.editions.replaces(other.chunk, chunk),
    );
  }

  /** The sentence of the best other source that says the same with another figure, date or name, or denies it. */
  contradicting(own: Sentence): { other: Sentence; conflict: Conflict } | undefined {
    for (const other of this.sentences) {
      if (other.chunk.sourceId === own.chunk.sourceId) continue;
      const areEditions = this.editions.areEditions(own.chunk, other.chunk);
      const conflict = conflictBetween(own.statement, other.statement, areEditions);
      if (!conflict || (!areEditions && this.#fillOneForm(own.chunk, other.chunk))) continue;
      const isAboutElse = (a: Sentence, b: Sentence, values: string[]) =>
        this.editions.singlesOut(a.chunk, b.chunk) ||
        this.#hasCloser(a, b) ||
        isOtherRow(a, b) ||
        (!areEditions && hasOwnSubject(a, b, { about: conflict.about, values, question: this.#question }));
      if (!isAboutElse(own, other, conflict.values[0]) && !isAboutElse(other, own, conflict.values[1]))
        return { other, conflict };
    }
    return undefined;
  }

  /** Passages in use that differ in sentence after sentence describe two things, such as the people of two towns. */
  #fillOneForm(a: StoredChunk, b: StoredChunk): boolean {
    if (this.editions.isArchived(a) || this.editions.isArchived(b)) return false;
    const theirs = this.sentences.filter(({ chunk }) => chunk === b);
    const differing = this.sentences.filter(
      (own) =>
        own.chunk === a &&
        !theirs.some(({ text }) => text === own.text) &&
        theirs.some((other) => conflictBetween(own.statement, other.statement, true)),
    );
    return differing.length > 2;
  }

  /** In a list of like sentences, `b` may have its match in another of `a`'s source. */
  #hasCloser(a: Sentence, b: Sentence): boolean {
    const least = likeness(a.statement, b.statement);
    return this.sentences.some(
      (one) =>
        one.chunk.sourceId === a.chunk.sourceId &&
        one.text !== a.text &&
        (likeness(one.statement, b.statement) > least ||
          (likeness(one.statement, b.statement) === least && differences(one, b) <= differences(a, b))),
    );
  }
}

function differences({ statement: a }: Sentence, { statement: b }: Sentence): number {
  const valuesOf = (one: Statement) =>
    new Set([...one.figures.keys(), ...one.dates.keys(), ...one.names.keys(), one.isNegated]);
  return valuesOf(a).symmetricDifference(valuesOf(b)).size;
}

/** A row is about its first cell. */
function isOtherRow(a: Sentence, b: Sentence): boolean {
  const firstCell = ({ chunk, unit }: Sentence) => cellsOfUnit(chunk, unit).find(({ value }) => value)?.value;
  return a.unit.kind === "row" && b.unit.kind === "row" && firstCell(a) !== firstCell(b);
}
