import type { Prompt } from "./hosted.ts";
import type { LanguageModel } from "./models.ts";

/** The model's reply, without the thinking that some models put first. */
export async function wholeReplyOf(
  model: LanguageModel,
  prompt: Prompt,
  signal: AbortSignal | undefined,
): Promise<string> {
  let reply = "";
  for await (const delta of model.stream({ temperature: 0, ...prompt }, signal)) reply += delta;
  return reply.split("</think>").at(-1)?.trim() ?? "";
}

/** The reply to a question that takes one word to answer. */
export function verdictOf(
  model: LanguageModel,
  instructions: string,
  prompt: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  return wholeReplyOf(model, { instructions, prompt, maxOutputTokens: 1000 }, signal);
}
