// Compiled, never run: the real objects must be accepted with no cast, and keep their types.
import { Client } from "@modelcontextprotocol/client";
import { McpServer, Server } from "@modelcontextprotocol/server";
import { createTracer } from "../../index.ts";
import { wrapMcpClient, wrapMcpServer } from "../index.ts";

const tracer = createTracer();
const info = { name: "typed", version: "1" };

export const client: Client = wrapMcpClient(new Client(info), tracer);
export const high: McpServer = wrapMcpServer(new McpServer(info), tracer);
export const low: Server = wrapMcpServer(new Server(info), tracer);
// @ts-expect-error A server is no client.
wrapMcpClient(low, tracer);
