import type { ReactNode } from "react";

export interface Column<Row> {
  name: string;
  cell(row: Row): ReactNode;
  /** Left out where the table is narrow. */
  isMinor?: boolean;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  /** The first takes the width that the others leave. */
  columns: Column<Row>[];
  isCurrent?(row: Row): boolean;
}

/** For the link in a row's first cell, so that the whole row can be pressed. */
export const ROW_LINK = "font-medium after:absolute after:inset-0";

export function Table<Row>({ label, rows, columns, isCurrent }: Props<Row>) {
  const minor = columns.length > 5 ? "@max-2xl:hidden" : "@max-md:hidden";
  const look = ({ isMinor }: Column<Row>, at: number) =>
    at === 0
      ? "w-full max-w-0 px-2 text-left"
      : `whitespace-nowrap px-2 text-right tabular-nums ${isMinor ? minor : ""}`;
  return (
    <div className="@container -mx-2">
      <table aria-label={label} className="w-full">
        <thead className="text-muted text-xs">
          <tr className="h-8 *:font-medium">
            {columns.map((column, at) => (
              <th key={column.name} className={look(column, at)}>
                {column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([key, row]) => (
            <tr
              key={key}
              className={`relative h-10 border-t *:py-1.5 has-[a]:hover:bg-hover ${isCurrent?.(row) ? "bg-accent-soft" : ""}`}
            >
              {columns.map((column, at) => (
                <td key={column.name} className={look(column, at)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
