import { useState } from "react";

/** Radix returns focus only to its own trigger, and these dialogs are opened by state. Gives `onCloseAutoFocus`. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(() => {
    // A menu's item is gone by then, so the menu's button stands in.
    const menuButton = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
    return menuButton ? document.getElementById(menuButton) : document.activeElement;
  });
  return (event) => {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
  };
}
