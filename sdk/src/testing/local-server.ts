import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

/** Stands in for a remote service. `respond` gets each request, with its JSON body read, and Node's response. */
export async function localServer(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming);
    const text = String(incoming.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
    const request = {
      method: incoming.method,
      url: incoming.url,
      headers: incoming.headers,
      body: text && JSON.parse(text),
    };
    requests.push(request);
    await respond(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
