export { type OpenAIOptions, wrapOpenAI } from "./wrap.ts";
