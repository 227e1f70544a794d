import { expect, test } from "vitest";
import { folderWith, newApp } from "../../test/fixtures.ts";
import { OPERATOR } from "../access/reader.ts";
import { ingestPaths } from "../app/ingest-paths.ts";

const CODE = `def late_fee(amount, days_overdue):
    """Charges 1.5% of the amount for every started month that an invoice is overdue."""
    return amount * 0.015 * math.ceil(days_overdue / 30)


def apply_discount(total, customer):
    return total * 0.85 if customer.is_partner else total
`;

test("a question about a function gets that function, and one about a setting its value", async () => {
  const app = await newApp();
  const settings = JSON.stringify({ database: { host: "db-3", pool: { maxConnections: 40 } } });
  await ingestPaths(app, [folderWith({ "invoice.py": CODE, "settings.json": settings })]);
  const ask = async (question) => (await app.answer(OPERATOR, { graph: "default", question })).reply;

  const discount = await ask("What does apply_discount do?");
  expect(discount.citations.map(({ location }) => location.line)).toEqual([6, 7]);
  expect((await ask("How is the late fee calculated?")).answer).not.toContain("discount");
  expect(await ask("What does apply_refund do?")).toMatchObject({ abstained: true });
  expect((await ask("What is the maximum number of database connections?")).answer).toContain("maxConnections: 40");
});
