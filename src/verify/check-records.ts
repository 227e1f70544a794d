import type { Candidate } from "./evidence.ts";
import type { Comparison, Finding } from "./finding.ts";
import { spaced } from "./values.ts";

/** The records of JSON lists that the claim calls by name, as keys of `evidence.records`. */
export function ownersNamed({ claim, evidence }: Comparison): string[] {
  if (evidence.records.size === 0) return [];
  const said = spaced(claim.text);
  return [...evidence.records.keys()].filter((owner) => said.includes(owner));
}

/** A claim must not deny what a JSON field holds, nor give one record what another holds. */
export function checkRecords(comparison: Comparison): Finding[] {
  const { claim, found, evidence } = comparison;
  const said = spaced(claim.text.replace(/n['’]t\b/gi, " not"));
  const isStated = ({ sentence }: Candidate) => said.includes(spaced(sentence.entry?.value ?? ""));
  const isDenied = ({ sentence }: Candidate) =>
    ["", " a", " an", " the"].some((article) => said.includes(` not${article}${spaced(sentence.entry?.value ?? "")}`));
  const [owner, ...others] = ownersNamed(comparison);
  if (others.length > 0) return [];
  const own = evidence.records.get(owner ?? "") ?? [];

  return found.flatMap((field): Finding | [] => {
    const { entry, flag } = field.sentence;
    if (!entry || flag || !isStated(field)) return [];
    const alike = own.filter(({ sentence }) => sentence.entry?.label === entry.label);
    const [instead] = alike;
    if (instead && !alike.some(isStated)) return isDenied(field) ? [] : findingAbout(instead);
    if (!isDenied(field)) return [];
    // Of a field that occurs several times, the claim may mean another.
    const meant = instead ? alike : evidence.all.filter(({ sentence }) => sentence.entry?.label === entry.label);
    return meant.every(isDenied) ? findingAbout(instead ?? field) : [];
  });
}

function findingAbout(against: Candidate): Finding {
  const { label, value, owner } = against.sentence.entry ?? {};
  const reason = `The source has "${label}" as "${value}"${owner ? ` for ${owner}` : ""}.`;
  return { kind: "oppositeField", label: "contradicted", reason, against };
}
