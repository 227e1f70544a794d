import { longReport } from "../src/formats/pdf/testing/long-report.ts";
import { ordersAsCsv, ordersAsXlsx } from "../src/formats/sheets/testing/orders.ts";

export const LARGE_FILES: Record<string, () => Buffer> = {
  "100-pages.pdf": () => longReport(100),
  "300-pages.pdf": () => longReport(300),
  "1000-pages.pdf": () => longReport(1000),
  "10000-rows.csv": () => ordersAsCsv(10_000),
  "30000-rows.csv": () => ordersAsCsv(30_000),
  "100000-rows.csv": () => ordersAsCsv(100_000),
  "10000-rows.xlsx": () => ordersAsXlsx(10_000),
  "30000-rows.xlsx": () => ordersAsXlsx(30_000),
  "100000-rows.xlsx": () => ordersAsXlsx(100_000),
};
