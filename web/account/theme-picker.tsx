import { Monitor, Moon, Sun } from "lucide-react";
import { Section } from "../ui/page.tsx";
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
      <div role="radiogroup" aria-label="Theme" className="inline-flex gap-1 rounded-xl bg-hover p-1">
        {THEMES.map(({ value, label, icon: Icon }) => (
          <label
            key={value}
            className="relative flex h-8 items-center gap-2 rounded-lg px-3 font-medium text-muted outline-accent has-checked:bg-raised has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name="theme"
              className="absolute inset-0 size-full cursor-pointer opacity-0"
              checked={choice === value}
              onChange={() => chooseTheme(value)}
            />
            <Icon /> {label}
          </label>
        ))}
      </div>
    </Section>
  );
}
