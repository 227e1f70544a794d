export { wrapGoogleGenAI } from "./wrap.ts";
