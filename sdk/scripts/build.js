// Builds the SDK twice, because Node before 20.19 cannot `require` an ES module.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const cwd = new URL("..", import.meta.url);
execSync("tsc -p tsconfig.json && tsc -p tsconfig.cjs.json", { cwd, stdio: "inherit" });
writeFileSync(new URL("dist/cjs/package.json", cwd), '{ "type": "commonjs" }\n');
