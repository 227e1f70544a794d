export function Avatar({ name }: { name: string }) {
  const initials = name.split(/\s+/, 2).map((word) => [...word][0]);
  return (
    <span
      aria-hidden
      className="grid size-8 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent text-xs uppercase"
    >
      {initials.join("")}
    </span>
  );
}
