import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Models } from "../src/models/models.ts";
import { sha256 } from "../src/text/hash.ts";

let known: Map<string, unknown> | undefined;

/** Makes the default models answer from a file where they can. They read one text at a time, so outputs are the same. */
export function rememberOutputs(models: Models, file: string): void {
  const lines = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);
  known ??= new Map(lines().map((line) => JSON.parse(line)));
  const outputs = known;

  async function remembered<Output>(prefix: string, texts: string[], run: (texts: string[]) => Promise<Output[]>) {
    const keyOf = (text: string) => sha256(`${prefix}\0${text}`.toLowerCase()).slice(0, 16);
    const missing = texts.filter((text) => !outputs.has(keyOf(text)));
    const fresh = missing.length > 0 ? await run(missing) : [];
    for (const [at, text] of missing.entries()) {
      outputs.set(keyOf(text), fresh[at]);
      appendFileSync(file, `${JSON.stringify([keyOf(text), fresh[at]])}\n`);
    }
    return texts.map((text) => outputs.get(keyOf(text)) as Output);
  }

  const { embedQuestion, rerank, read, entail } = models;
  models.rerank = (question, passages) => remembered(`r\0${question}`, passages, (some) => rerank(question, some));
  models.read = (question, passages) => remembered(`a\0${question}`, passages, (some) => read(question, some));
  models.entail = (inferences) => {
    const texts = inferences.map(({ premise, hypothesis }) => `${premise}\0${hypothesis}`);
    return remembered("n", texts, (some) => entail(some.flatMap((text) => inferences[texts.indexOf(text)] ?? [])));
  };
  models.embedQuestion = async (embedder, question) => {
    const embed = async () => [Buffer.from((await embedQuestion(embedder, question)).buffer).toString("base64")];
    const [bytes = ""] = await remembered("e", [question], embed);
    return new Float32Array(new Uint8Array(Buffer.from(bytes, "base64")).buffer);
  };
}
