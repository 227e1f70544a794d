import type { SpanRecord, Usage } from "../core/records.ts";
import { PRICE_TABLE } from "./price-table.ts";
import { usageOf } from "./totals.ts";

/** US dollars for a million tokens. Cached tokens cost what `input` does, unless they have their own rate. */
export interface Rates {
  input: number;
  output?: number;
  cacheRead?: number;
  cacheWrite?: number;
}

export interface Price extends Rates {
  /** Rates for the whole of a call that has more than `above` input tokens, in rising order. */
  tiers?: (Rates & { above: number })[];
}

export interface ModelCall {
  provider?: string | undefined;
  model: string;
}

/** Where a model with no provider is looked for. An open model's price depends on its host, so hosts are not. */
const MAKERS = ["openai", "anthropic", "google"];
const found = new Map<string, Price | undefined>();

/** Null when the model has no known price for these tokens, or when there are no counts. */
export function costOf(call: ModelCall, usage: Usage, prices?: Record<string, Price>): number | null {
  const price = ownPrice(call, prices) ?? listedPrice(call);
  if (!price || usage.inputTokens === undefined) return null;
  const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  const rates = price.tiers?.findLast(({ above }) => inputTokens > above) ?? price;
  // An embedder has neither output nor a rate for it. With only one of the two, part of the cost is unknown.
  if (rates.output ? outputTokens === undefined : rates.output === undefined && outputTokens) return null;
  const { input, output = 0, cacheRead = input, cacheWrite = input } = rates;
  const fresh = Math.max(inputTokens - cacheReadTokens - cacheWriteTokens, 0);
  return (
    (fresh * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite + (outputTokens ?? 0) * output) / 1e6
  );
}

/** Sets `costUsd`, if the span lacks it and it can be known. */
export function priceSpan({ attributes }: Pick<SpanRecord, "attributes">, prices?: Record<string, Price>): void {
  if (attributes.inputTokens === undefined || attributes.costUsd !== undefined) return;
  const provider = typeof attributes.provider === "string" ? attributes.provider : undefined;
  const models = [attributes.responseModel, attributes.model].filter((name) => typeof name === "string");
  const model =
    models.find((name) => ownPrice({ provider, model: name }, prices)) ??
    models.find((name) => listedPrice({ provider, model: name }));
  const cost = model === undefined ? null : costOf({ provider, model }, usageOf(attributes), prices);
  if (cost !== null) attributes.costUsd = cost;
}

function ownPrice({ provider, model }: ModelCall, prices: Record<string, Price> | undefined): Price | undefined {
  const key = prices && [`${provider}:${model}`, model].find((name) => Object.hasOwn(prices, name));
  return key ? prices?.[key] : undefined;
}

function listedPrice({ provider, model }: ModelCall): Price | undefined {
  const name = model
    .slice(0, 200)
    .toLowerCase()
    .replace(/^models\//, "");
  const key = `${provider}:${name}`;
  if (!found.has(key)) {
    if (found.size > 1000) found.clear();
    const lists = (provider ? [listOf(provider)] : MAKERS).flatMap((one) => PRICE_TABLE.get(one) ?? []);
    found.set(key, lists.find(([pattern]) => pattern.test(name))?.[1]);
  }
  return found.get(key);
}

/** Instrumentations also write `openai.chat`, `gcp.gemini` or `vertex_ai`. */
function listOf(provider: string): string {
  return provider
    .toLowerCase()
    .replace(/\..*/s, "")
    .replace(/^(gcp|gemini|vertex_ai)$/, "google");
}
