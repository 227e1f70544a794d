import { Toaster, toast } from "sonner";
import { useTheme } from "./theme.ts";

export function Toasts() {
  return <Toaster theme={useTheme().shown} style={{ fontFamily: "inherit" }} />;
}

/** For an action that has no form in which to show its failure. */
export function toastFailure(error: Error): void {
  toast.error(error.message);
}
