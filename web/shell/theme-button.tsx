import { Moon, Sun } from "lucide-react";
import { IconButton } from "../ui/button.tsx";
import { chooseTheme, useTheme } from "../ui/theme.ts";

export function ThemeButton() {
  const otherTheme = useTheme().shown === "dark" ? "light" : "dark";
  return (
    <IconButton label={`Switch to the ${otherTheme} theme`} onClick={() => chooseTheme(otherTheme)}>
      {otherTheme === "dark" ? <Moon /> : <Sun />}
    </IconButton>
  );
}
