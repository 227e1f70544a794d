import { type ReactNode, useId } from "react";

const COLUMNS = { 3: "@2xl:grid-cols-3", 4: "@2xl:grid-cols-4", 5: "@2xl:grid-cols-5" };

export function Figures({ columns = 4, children }: { columns?: keyof typeof COLUMNS; children: ReactNode }) {
  return <dl className={`grid grid-cols-2 gap-3 ${COLUMNS[columns]}`}>{children}</dl>;
}

export const measured = (value: number | null, format: (value: number) => string) =>
  value === null ? null : format(value);

/** A value of null was not measured. */
export function Figure({ label, value, hint }: { label: ReactNode; value: string | null; hint?: ReactNode }) {
  return (
    <div className="relative min-w-0 rounded-xl border bg-raised px-4 py-3 has-[a]:hover:bg-hover">
      <dt className="text-muted">{label}</dt>
      <dd
        className={`mt-1 leading-8 ${value === null ? "text-muted" : "font-semibold @2xl:text-2xl text-xl tabular-nums tracking-tight"}`}
      >
        {value ?? "Not measured"}
      </dd>
      {hint && <dd className="mt-0.5 text-muted text-xs">{hint}</dd>}
    </div>
  );
}

export function Cards({ children }: { children: ReactNode }) {
  return <div className="grid @2xl:grid-cols-2 grid-cols-1 gap-3 @2xl:*:odd:last:col-span-2">{children}</div>;
}

export function Card({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex min-w-0 flex-col rounded-xl border bg-raised p-4">
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        <div className="flex min-w-0 flex-wrap gap-x-3 text-muted text-xs">{aside}</div>
      </div>
      {children}
    </section>
  );
}

export function Nothing({ children }: { children: string }) {
  return <p className="grid min-h-28 flex-1 place-items-center text-center text-muted">{children}</p>;
}

export function Key({ colour, children }: { colour: string; children: string }) {
  return (
    <span className="flex items-center gap-1.5">
      <span className="size-2 rounded-full" style={{ background: colour }} />
      {children}
    </span>
  );
}
