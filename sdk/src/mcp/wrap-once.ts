// Registered, so that the `import` and `require` copies of this package see each other's mark.
const WRAPPED = Symbol.for("tracepilot.mcp.wrapped");

/** Something that cannot be wrapped goes on working, untraced, and a warning says so. */
export function wrapOnce(caller: string, targetOf: () => object, wrap: () => void): void {
  try {
    const target = targetOf();
    if (WRAPPED in target) return;
    wrap();
    Object.defineProperty(target, WRAPPED, { value: true });
  } catch (error) {
    console.warn(`[TracePilot] ${caller}() traces nothing here. It needs version 2.6 of the MCP SDK. ${error}`);
  }
}
