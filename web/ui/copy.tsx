import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { Button, IconButton } from "./button.tsx";
import { Input } from "./fields.tsx";

function useCopy(text: string) {
  const [isCopied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      // Browsers offer no clipboard to a page served over plain HTTP from another machine.
      toast.error("The browser would not copy. Select the text and copy it yourself.");
    }
  }
  return { isCopied, copy };
}

export function CopyButton({ label, text }: { label: string; text: string }) {
  const { isCopied, copy } = useCopy(text);
  return (
    <IconButton label={isCopied ? "Copied" : label} onClick={copy}>
      {isCopied ? <Check className="text-good" /> : <Copy />}
    </IconButton>
  );
}

export function CopyField({ label, text }: { label: string; text: string }) {
  const { isCopied, copy } = useCopy(text);
  return (
    <div className="flex gap-2">
      <Input
        readOnly
        aria-label={label}
        value={text}
        className="font-mono"
        onFocus={(event) => event.target.select()}
      />
      <Button autoFocus variant="primary" onClick={copy}>
        {isCopied ? <Check /> : <Copy />}
        {isCopied ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
