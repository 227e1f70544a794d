export {
  type EmbeddingTracingMiddleware,
  type EmbeddingTracingOptions,
  embeddingTracingMiddleware,
  type TracingMiddleware,
  type TracingOptions,
  tracingMiddleware,
} from "./middleware.ts";
export { traceTools } from "./tools.ts";
