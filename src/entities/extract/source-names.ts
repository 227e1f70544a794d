import type { EntityType, Mention } from "../mention.ts";
import { keyOf } from "../name-key.ts";
import type { Found } from "./found.ts";
import { isAddress } from "./stated-aliases.ts";
import { hasPersonalShape } from "./type-cues.ts";

/** What a source as a whole says about its names. */
export class SourceNames {
  /** The types of the keys that are surely names. */
  readonly #types = new Map<string, EntityType>();
  readonly #addresses = new Map<string, Set<string>>();
  /** The full names that have each first or last name. */
  readonly #fullNames = new Map<string, Set<string>>();
  /** For each vaguer key of a pull request, the exact ones. */
  readonly #pulls = new Map<string, Set<string>>();

  readonly #text: string;
  #lowerCaseWords: Set<string> | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** Words inside addresses and paths do not count. */
  hasInLowerCase(word: string): boolean {
    this.#lowerCaseWords ??= new Set(this.#text.match(/(?<=\s)[a-z]+(?=\s|[,.;:]\s)/g));
    return this.#lowerCaseWords.has(word.toLowerCase());
  }

  learn(found: Found): void {
    const { key, type, label, aliases = [], otherwise } = found;
    if (otherwise) {
      for (const other of otherwise) this.learn(other);
      return;
    }
    for (const known of [key, ...aliases]) {
      if (isVague(this.#types.get(known)) && (type !== "Other" || !this.#types.has(known)))
        this.#types.set(known, type);
    }
    for (const alias of aliases) if (isAddress({ key: alias })) addTo(this.#addresses, key, alias);
    if (type === "PR") for (const alias of aliases) addTo(this.#pulls, alias, key);
    if (type === "Person" && hasPersonalShape(label)) {
      const words = label.split(" ");
      for (const word of [words[0], words.at(-1)]) addTo(this.#fullNames, keyOf(word ?? ""), key);
    }
  }

  /** Settles a doubtful name, and gives each name the type and key that the source has for it. */
  settle({ otherwise, ...mention }: Found): Mention[] {
    const isLone =
      /^\p{Lu}[\p{L}\p{M}'’-]+$/u.test(mention.label) && (isVague(mention.type) || mention.type === "Person");
    const fullName = isLone ? onlyOne(this.#fullNames.get(mention.key)) : undefined;
    if (otherwise && !this.#confirms(mention, fullName)) return otherwise.flatMap((other) => this.settle(other));
    const pull = mention.type === "PR" ? onlyOne(this.#pulls.get(mention.key)) : undefined;
    if (pull) return [{ ...mention, key: pull, aliases: [mention.key, ...(mention.aliases ?? [])] }];
    const key = fullName ?? mention.key;
    const type = isVague(mention.type) ? (this.#types.get(key) ?? mention.type) : mention.type;
    const stated = mention.aliases ?? [];
    const address = stated.find((alias) => isAddress({ key: alias })) ?? onlyOne(this.#addresses.get(key));
    if (!address) return [{ ...mention, key, type }];
    return [{ ...mention, key: address, type, aliases: [key, ...stated.filter((alias) => alias !== address)] }];
  }

  #confirms({ key, label }: Mention, fullName: string | undefined): boolean {
    // "Leave early" is no mention of a page called Leave.
    return (this.#types.has(key) || fullName !== undefined) && (/^[A-Z]+$/.test(label) || !this.hasInLowerCase(label));
  }
}

function isVague(type: EntityType | undefined): boolean {
  return type === undefined || type === "Other" || type === "Code";
}

function addTo(sets: Map<string, Set<string>>, key: string, value: string): void {
  sets.getOrInsert(key, new Set()).add(value);
}

function onlyOne(values: Set<string> | undefined): string | undefined {
  return values?.size === 1 ? values.values().next().value : undefined;
}
