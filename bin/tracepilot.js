#!/usr/bin/env node
// npm only warns of an older Node, on which a native module may crash without a word.
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`TracePilot needs Node 26 or newer, and this is ${process.version}. Get it from nodejs.org.`);
  process.exit(1);
}

(await import("node:module")).enableCompileCache();
await import("../dist/server/cli/main.js");
