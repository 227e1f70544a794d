import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { detectLanguage } from "./detect-language.ts";
import { sentencesOf } from "./sentences.ts";
import { cellsOf, formatRow, labelRow } from "./table.ts";
import { questionWords, termsOf, wordsOf } from "./terms.ts";

const sentences = (text) => sentencesOf(text).map(({ start, end }) => text.slice(start, end));

describe("sentences", () => {
  test.each([
    [
      "Ask Dr. Lee, e.g. By mail. The U.S. Army pays $2.50. Done!",
      ["Ask Dr. Lee, e.g. By mail.", "The U.S. Army pays $2.50.", "Done!"],
    ],
    ['She said "Stop." Then left.', ['She said "Stop."', "Then left."]],
    ["Es war am 3. Oktober. Danach kam Regen.", ["Es war am 3. Oktober.", "Danach kam Regen."]],
    ["今天下雨。明天呢？不知道", ["今天下雨。", "明天呢？", "不知道"]],
  ])("splits %s", (text, expected) => expect(sentences(text)).toEqual(expected));

  test("loses nothing but white space", async () => {
    const text = fc
      .array(fc.constantFrom("Dr", ". ", "A", "b", "。", "? ", " ", "\n", '"', "😀"))
      .map((parts) => parts.join(""));
    await fc.assert(
      fc.property(text, (one) => sentences(one).join("").replace(/\s/g, "") === one.replace(/\s/g, "")),
      { seed: 1 },
    );
  });
});

describe("terms", () => {
  test("keeps identifiers whole, beside their parts", () => {
    expect(termsOf("INFRA-412 PaymentService pay_svc C++ v1.2.3", "en")).toEqual(
      expect.arrayContaining(["infra-412", "412", "payment", "pay_svc", "c++", "v1.2.3"]),
    );
  });

  test.each([
    ["en", "approvals", "approved"],
    ["de", "Häuser", "Haus"],
    ["fr", "congés", "congé"],
    ["ru", "отпуска", "отпуск"],
    ["pl", "pracownika", "pracownikom"],
    ["en", "café", "cafe\u0301"],
    ["en", "2,500", "２５００"],
  ])("in %s, %s meets %s", (language, a, b) => expect(termsOf(a, language)).toEqual(termsOf(b, language)));

  test.each([
    ["员工每年有十五天年假", "年假"],
    ["東京タワーに行きます", "タワー"],
    ["휴가를 신청하세요", "휴가"],
    ["พนักงานทำงานวันละแปดชั่วโมง", "ทำงาน"],
  ])("finds a word inside %s", (text, word) => expect(wordsOf(text)).toEqual(expect.arrayContaining(wordsOf(word))));

  test("drops a question's stop words, but not acronyms, and not all of them", () => {
    const words = (question) => questionWords(question, ["en"], "en").map(({ word }) => word);
    expect(words("How do I reach IT?")).toEqual(["reach", "it"]);
    expect(words("to be")).toEqual(["to", "be"]);
  });

  test("never makes a term that is empty or holds a space, since terms are stored joined by spaces", async () => {
    const languages = fc.constantFrom("en", "de", "ar", "tr", "zh", "und");
    const isStorable = (term) => /^\S+$/.test(term) && term.isWellFormed();
    await fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), languages, (text, language) =>
        termsOf(text, language).every(isStorable),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ["Employees must submit the form within a week of their return.", "en"],
  ["Die Mitarbeiter müssen das Formular innerhalb einer Woche einreichen.", "de"],
  ["Los empleados deben enviar el formulario en el plazo de una semana.", "es"],
  ["Сотрудники должны подать заявление в течение недели.", "ru"],
  ["员工必须在一周内通过 Workday 提交表格。", "zh"],
  ["Giovanni Rossi, Maria Bianchi, Luca Esposito", undefined],
])("detects the language of %s", async (text, language) => expect(await detectLanguage(text)).toBe(language));

test("a table row survives pipes in its cells, and reads with its column names", () => {
  const row = formatRow(["a | b", "", "c"]);
  expect(cellsOf(row)).toEqual(["a | b", "", "c"]);
  expect(labelRow(row, formatRow(["X", "Y", "Z"]))).toBe("X: a | b; Z: c");
});
