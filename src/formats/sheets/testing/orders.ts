import { utils, write } from "@e965/xlsx";
import { stringify } from "csv-stringify/sync";

const COLUMNS = ["Order", "Date", "Customer", "Product", "Region", "Quantity", "Amount", "Status"];
const FIRMS = "Alder Birch Cedar Dunmore Elmwood Fenwick Garnet Harlow Ivory Juniper Kestrel".split(" ");
const TRADES = ["Labs", "Foods", "Freight", "Studio", "Works", "& Sons, Ltd", "Clinic"];
const FINISHES = "Steel Brass Oak Nylon Copper".split(" ");
const PARTS = "bolt hinge bracket valve handle washer spring clamp hook rail panel gasket knob".split(" ");
const [FIRST_DAY, DAYS_TO_1970, DAY] = [46_023, 25_569, 86_400_000];

function orderAt(at: number) {
  const pick = (list: string[]) => list[at % list.length] ?? "";
  const day = FIRST_DAY + (at % 365);
  return {
    day,
    date: new Date((day - DAYS_TO_1970) * DAY).toISOString().slice(0, 10),
    id: `ORD-${100_001 + at}`,
    words: [
      `${pick(FIRMS)} ${pick(TRADES)}`,
      `${pick(FINISHES)} ${pick(PARTS)}`,
      pick(["North", "South", "East", "West"]),
    ],
    quantity: 1 + ((at * 31) % 97),
    amount: (500 + ((at * 7919) % 99_000)) / 100,
    status: pick(["Paid", "Open", "Shipped"]),
  };
}

const ordersOf = (count: number) => Array.from({ length: count }, (_, at) => orderAt(at));

/** Invented orders, the same for every call, from ORD-100001 on. */
export function ordersAsCsv(count: number): Buffer {
  const rows = ordersOf(count).map(({ id, date, words, quantity, amount, status }) => [
    id,
    date,
    ...words,
    quantity,
    `$${amount.toFixed(2)}`,
    status,
  ]);
  return Buffer.from(stringify([COLUMNS, ...rows]));
}

/** The same orders, with dates and amounts as formatted numbers. */
export function ordersAsXlsx(count: number): Buffer {
  const rows = ordersOf(count).map(({ id, day, words, quantity, amount, status }) => [
    id,
    { t: "n", v: day, z: "m/d/yy" },
    ...words,
    quantity,
    { t: "n", v: amount, z: '"$"#,##0.00' },
    status,
  ]);
  const book = utils.book_new(utils.aoa_to_sheet([COLUMNS, ...rows], { dense: true }), "Orders");
  return write(book, { type: "buffer", bookType: "xlsx", bookSST: true, compression: true });
}
