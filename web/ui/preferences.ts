type Lifetime = "localStorage" | "sessionStorage";

/** Browsers throw when storage is switched off or full. A preference then lasts only as long as the page. */
export function readPreference(name: string, storage: Lifetime = "localStorage"): string | null {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

export function savePreference(name: string, value: string, storage: Lifetime = "localStorage"): void {
  try {
    window[storage].setItem(name, value);
  } catch {}
}
