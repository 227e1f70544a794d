import type { LucideIcon } from "lucide-react";
import { useId } from "react";

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

export function Segmented<Value extends string>({ label, options, value: chosen, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className="inline-flex gap-1 rounded-xl bg-hover p-1">
      {options.map(({ value, label, icon: Icon }) => (
        <label
          key={value}
          className="relative flex h-8 items-center gap-2 rounded-lg px-3 font-medium text-muted outline-accent has-checked:bg-raised has-checked:text-ink has-checked:shadow-xs has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            checked={chosen === value}
            onChange={() => onChange(value)}
          />
          {Icon && <Icon />} {label}
        </label>
      ))}
    </div>
  );
}
