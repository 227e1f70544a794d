import { Monitor, Moon, Sun } from "lucide-react";
import { Section } from "../ui/page.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { chooseTheme, useTheme } from "../ui/theme.ts";

const THEMES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export function ThemePicker() {
  const { choice } = useTheme();
  return (
    <Section title="Theme">
      <Segmented label="Theme" options={THEMES} value={choice} onChange={chooseTheme} />
    </Section>
  );
}
