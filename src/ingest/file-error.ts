import { messageOf } from "../errors.ts";

export function describeFileError(error: unknown): string {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  if (code === "ENOENT") return "there is no such file or folder";
  return code === "EACCES" || code === "EPERM" ? "there is no permission to read it" : messageOf(error);
}
