export { wrapAnthropic } from "./wrap.ts";
