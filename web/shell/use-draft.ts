import { useEffect, useEffectEvent, useState } from "react";

/** A value that lives in the address, but changes faster than browsers let a page rewrite that. */
export function useDraft<Value extends string | number>(saved: Value, save: (value: Value) => unknown) {
  const [draft, setDraft] = useState<Value>();
  if (draft === saved) setDraft(undefined);
  const saveDraft = useEffectEvent(save);

  useEffect(() => {
    if (draft === undefined) return;
    const { pathname } = location;
    // Saving would call back someone who has left for a page that is still loading.
    const timer = setTimeout(() => location.pathname === pathname && saveDraft(draft), 150);
    return () => clearTimeout(timer);
  }, [draft]);

  return [draft ?? saved, (value: Value) => setDraft(value)] as const;
}
