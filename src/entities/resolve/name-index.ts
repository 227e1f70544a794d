import { isLocation } from "../extract/link-targets.ts";
import type { Mention } from "../mention.ts";
import { CodeNames } from "./code-names.ts";
import { pack } from "./postings.ts";
import { Rulings } from "./rulings.ts";

/** The slots which say that `alias` is another name for `owner`. */
export interface StatedAlias {
  alias: string;
  owner: string;
  slots: number[];
}

/** Which slots mention each key, and what may join keys. A removed slot stays in it, and no scope allows that slot. */
export class NameIndex {
  rulings = new Rulings();
  readonly codeNames = new CodeNames();
  /** By key: slot, packed mention, slot, packed mention, and so on. */
  readonly #postings = new Map<string, number[]>();
  /** By both of their keys. */
  readonly #aliases = new Map<string, StatedAlias[]>();

  /** Slots must be added in ascending order. */
  add(slot: number, mentions: Mention[]): void {
    for (const mention of mentions) {
      const { key, role, type, aliases = [] } = mention;
      const packed = pack(mention);
      if (this.#post(key, slot, packed)) this.codeNames.add(mention);
      for (const alias of aliases) {
        if (alias === key) continue;
        this.#state(alias, key, slot);
        // A link must reach a document by its address, even where the address cannot join a title that others share.
        if (role === "subject" && (type !== "Person" || isLocation(alias))) this.#post(alias, slot, packed);
      }
    }
  }

  postingsOf(key: string): readonly number[] {
    return this.#postings.get(key) ?? [];
  }

  aliasesOf(key: string): readonly StatedAlias[] {
    return this.#aliases.get(key) ?? [];
  }

  keys(): Iterable<string> {
    return this.#postings.keys();
  }

  /** False when the key's last mention was written the same way. */
  #post(key: string, slot: number, packed: number): boolean {
    const postings = this.#postings.get(key);
    const isRepeat = postings?.at(-1) === packed;
    if (!postings) this.#postings.set(key, [slot, packed]);
    else if (!isRepeat || postings.at(-2) !== slot) postings.push(slot, packed);
    return !isRepeat;
  }

  #state(alias: string, owner: string, slot: number): void {
    const [ofAlias, ofOwner] = [this.aliasesOf(alias), this.aliasesOf(owner)];
    const known = (ofAlias.length < ofOwner.length ? ofAlias : ofOwner).find(
      (stated) => stated.alias === alias && stated.owner === owner,
    );
    if (known) {
      if (known.slots.at(-1) !== slot) known.slots.push(slot);
      return;
    }
    const stated = { alias, owner, slots: [slot] };
    for (const key of [alias, owner]) this.#aliases.getOrInsert(key, []).push(stated);
  }
}
