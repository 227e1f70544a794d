// `npm run dev -- [FOLDER…]`: the server from source, restarted on change, behind Vite at the usual address.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer as createTcpServer } from "node:net";
import { createServer } from "vite";

const LOOPBACK = "127.0.0.1";

async function freePort() {
  const probe = createTcpServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

const apiPort = await freePort();
const vite = await createServer({
  root: "web",
  clearScreen: false,
  server: {
    host: process.env.HOST || LOOPBACK,
    port: Number(process.env.PORT || 5000),
    strictPort: true,
    proxy: { "/api/": { target: `http://${LOOPBACK}:${apiPort}` } },
  },
});
await vite.listen();

// Links that the server prints, such as the set-up link, must lead to Vite.
const publicUrl = process.env.PUBLIC_URL || vite.resolvedUrls.local[0] || vite.resolvedUrls.network[0];
const server = spawn(
  process.execPath,
  ["--watch", "--watch-preserve-output", "src/cli/main.ts", "serve", ...process.argv.slice(2)],
  { stdio: "inherit", env: { ...process.env, HOST: LOOPBACK, PORT: String(apiPort), PUBLIC_URL: publicUrl } },
);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));

const [code] = await once(server, "exit");
await vite.close();
process.exit(code ?? 0);
