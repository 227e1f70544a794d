import type { LanguageModel } from "./models.ts";

/** The reply to a question that takes one word to answer, without the thinking that some models put first. */
export async function verdictOf(
  model: LanguageModel,
  instructions: string,
  prompt: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  let reply = "";
  for await (const delta of model.stream({ instructions, prompt, maxOutputTokens: 1000, temperature: 0 }, signal))
    reply += delta;
  return reply.split("</think>").at(-1)?.trim() ?? "";
}
