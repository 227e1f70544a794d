import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { documentOf } from "../../test/read-files.ts";
import { decode } from "./decode.ts";

const ENGLISH = "The desk is open on working days. Refunds are paid within ten days.\n";
const JAPANESE = "品名,数量,単価\r\nりんご,3,120\r\nみかん,10,80\r\n東京支店,5,300\r\n";
const RUSSIAN = "Сотрудникам положено двадцать восемь дней отпуска.";
const POLISH = "Pracownikom przysługuje dwadzieścia sześć dni urlopu. Zażółć gęślą jaźń.";

test.each([
  ["cp932", JAPANESE],
  ["euc-jp", JAPANESE],
  ["gbk", "姓名,部门\n张伟,销售\n"],
  ["big5", "員工每年享有十五天帶薪年假，請提前兩週申請。"],
  ["cp949", "직원은 매년 15일의 유급 휴가를 받습니다."],
  ["cp1252", "Name;Straße\nMüller;Hauptstraße 3\n"],
  ["cp1252", "Les employés bénéficient de vingt-cinq jours de congés. L’œuvre coûte très cher à Noël."],
  ["cp1250", POLISH],
  ["iso-8859-2", POLISH],
  ["cp1251", RUSSIAN],
  ["koi8-r", RUSSIAN],
  ["utf-16le", ENGLISH],
  ["utf-16be", RUSSIAN],
])("%s is recognised: %s", (encoding, text) => expect(decode(iconv.encode(text, encoding))).toBe(text));

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le"])("the byte-order mark of %s is followed", (encoding) =>
  expect(decode(iconv.encode(JAPANESE, encoding, { addBOM: true }))).toBe(JAPANESE),
);

test.each(["Meet at the café.", "The fee is €40.", "The fee is £40.", "It’s “free”."])(
  "%s is read alone, and far into a file",
  (line) => {
    for (const text of [line, ENGLISH.repeat(4000) + line])
      for (const encoding of ["cp1252", "utf-8"]) expect(decode(iconv.encode(text, encoding)) === text).toBe(true);
  },
);

test("UTF-8 is never taken for something else", async () => {
  const line = fc.string({
    unit: fc.oneof(fc.constantFrom(..."abc +-~{}"), fc.string({ unit: "grapheme", maxLength: 1 })),
  });
  await fc.assert(
    fc.property(line, (text) => {
      expect(decode(Buffer.from(text))).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  "BMW lease terms",
  "BMI;Größe;Name\n22;180;Müller\n",
  "MZ-100 manual",
  "ID3 tags",
  "OTTO GmbH",
  "PAR1,PAR2",
  "8BPS",
])("%j is text, although a binary format opens the same way", (text) => {
  for (const encoding of ["cp1252", "utf-8"]) expect(decode(iconv.encode(text, encoding))).toBe(text);
});

test.each(["a.log", "a.txt"])("%s is read without its colour codes", async (name) =>
  expect((await documentOf(name, "\x1b[31mERROR\x1b[0m disk full\n")).text).toBe("ERROR disk full\n"),
);

test("binary data is refused", () => {
  expect(() => decode(Uint8Array.from({ length: 512 }, (_, at) => at * 37))).toThrow("binary data");
  expect(() => decode(new Uint8Array(512))).toThrow("binary data");
});

test.each([
  ['<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">', "cp1252", "José’s €4"],
  ["<meta charset=shift_jis>", "cp932", "東京①"],
  ["<meta charset=macintosh>", "macintosh", "Gebühr"],
  ["<meta charset=utf-8>", "utf-16be", "Gebühr"],
  ["", "utf-8", "Gebühr"],
  ["", "cp1251", RUSSIAN],
])("HTML with %j is read from %s", async (head, encoding, text) => {
  const bytes = iconv.encode(`${head}<p>${text}`, encoding, { addBOM: encoding === "utf-16be" });
  expect((await documentOf("a.html", bytes)).text).toBe(`${text}\n`);
});
