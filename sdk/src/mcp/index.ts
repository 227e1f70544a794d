export { type McpClientLike, wrapMcpClient } from "./client.ts";
export { type McpServerLike, wrapMcpServer } from "./server.ts";
