import { useEffect, useState } from "react";

/** The value, once it has stopped changing, as when typing pauses. */
export function useDebounced<Value extends string | number>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 200);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
