// Entry point of the child process that turns a checkpoint into a graph: `builder-process SOURCE TARGET`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../../errors.ts";
import { UnusableModelError } from "../errors.ts";
import { sha256OfFile } from "../file-hash.ts";
import { readBlueprint } from "./blueprint.ts";
import { UNUSABLE_EXIT_CODE } from "./build-graph.ts";
import { Checkpoint } from "./checkpoint.ts";
import { addEncoderWithHead } from "./heads.ts";
import { Layers } from "./layers.ts";
import { BUILT_FILES, type Manifest } from "./manifest.ts";
import { OnnxGraph } from "./onnx-graph.ts";
import { writeTokenizer } from "./tokenizer-file.ts";

async function build(source: string, target: string): Promise<void> {
  const blueprint = readBlueprint(source);
  const weightsPath = join(source, "model.safetensors");
  const checkpoint = new Checkpoint(weightsPath);
  const graph = new OnnxGraph(target);
  graph.save(addEncoderWithHead(new Layers(graph, checkpoint, blueprint)));
  checkpoint.close();

  const manifest: Manifest = {
    weightsHash: await sha256OfFile(weightsPath),
    head: blueprint.head,
    labels: blueprint.labels,
    tags: Object.values(blueprint.config.id2label ?? {}),
    window: blueprint.window,
    template: await writeTokenizer(source, target),
  };
  writeFileSync(join(target, BUILT_FILES.manifest), JSON.stringify(manifest), { flush: true });
}

try {
  const [source, target] = process.argv.slice(2);
  if (!source || !target) throw new Error("Expected the checkpoint's folder and the folder to build in.");
  await build(source, target);
} catch (error) {
  process.stdout.write(messageOf(error));
  process.exitCode = error instanceof UnusableModelError ? UNUSABLE_EXIT_CODE : 1;
}
