import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { documentOf, entriesOf, locationIn } from "../../../test/read-files.ts";
import { outlookFile } from "./testing/outlook-file.ts";

const [SUBJECT, BODY, HTML, RTF, NAME] = ["0037001F", "1000001F", "10130102", "10090102", "3001001F"];
const [FILE_NAME, CONTENT, MEDIA_TYPE, EMBEDDED] = ["3707001F", "37010102", "370E001F", "3701000D"];
const [ANSI_SUBJECT, ANSI_BODY, CODE_PAGE, INTERNET_CODE_PAGE] = ["0037001E", "1000001E", "3FFD0003", "3FDE0003"];

const read = (message) => documentOf("a.msg", outlookFile({ "001A001F": "IPM.Note", ...message }));
const recipient = (name, line) => ({ [NAME]: name, "39FE001F": `${name.toLowerCase()}@example.com`, "0C150003": line });

function storedRtf(rtf) {
  return Buffer.concat([
    Buffer.from(Uint32Array.of(rtf.length + 12, rtf.length, 0x414c454d, 0).buffer),
    Buffer.from(rtf),
  ]);
}

test("a message has its subject, people and date, and never its Bcc", async () => {
  const { text } = await read({
    [SUBJECT]: "Café fees",
    "0C1A001F": "René Roy",
    "0C1F001F": "/O=HARBOUR/CN=RROY",
    "007D001F": "Delivery-Date: never\r\nDate: Tue, 3 Mar 2026 23:30:00 -0600\r\n",
    [BODY]: "They rose.\r\n",
    recipients: [recipient("Ana", 1), recipient("Bo", 2), recipient("Secret", 3)],
  });
  expect(text.trim().split("\n\n")).toEqual([
    "# Café fees",
    "From: René Roy",
    "To: Ana <ana@example.com>",
    "Cc: Bo <bo@example.com>",
    "Date: Tue, 3 Mar 2026 23:30:00 -0600",
    "They rose.",
  ]);
});

test.each([
  ["cp1251", { [CODE_PAGE]: 1251 }, "Сборы выросли"],
  ["cp1252", { [INTERNET_CODE_PAGE]: 65001 }, "Die Gebühren für März"],
  ["cp932", { [INTERNET_CODE_PAGE]: 50220 }, "料金が上がりました"],
])("a message in %s is decoded", async (encoding, stated, words) => {
  const bytes = iconv.encode(words, encoding);
  expect((await read({ ...stated, [ANSI_SUBJECT]: bytes, [ANSI_BODY]: bytes })).text).toBe(`# ${words}\n\n${words}\n`);
});

test.each([
  ["HTML", { [HTML]: iconv.encode("<li>Да, 4", "koi8-r"), [INTERNET_CODE_PAGE]: 20866 }, "Да, 4"],
  ["HTML in UTF-8", { [HTML]: Buffer.from("<p>Café 4 €\0"), [INTERNET_CODE_PAGE]: 65001 }, "Café 4 €"],
  [
    "HTML inside RTF",
    { [RTF]: storedRtf("{\\rtf1\\ansi\\ansicpg1252\\fromhtml1{\\*\\htmltag1 <h2>}Caf\\'e9{\\*\\htmltag2 </h2>}}") },
    "## Café",
  ],
  [
    "RTF",
    { [RTF]: storedRtf("{\\rtf1\\ansi\\ansicpg1251{\\info{\\author Bo}}\\'c4\\'e0\\cell 4\\cell\\row{\\pict 01ab}}") },
    "Да\t4",
  ],
])("a body that is only %s is read", async (_, message, text) => {
  expect((await read(message)).text).toBe(`${text}\n`);
});

test("RTF that is damaged does not cost a body that is also there as text", async () => {
  expect((await read({ [RTF]: storedRtf("nonsense"), [BODY]: "Still here." })).text).toBe("Still here.\n");
  await expect(read({ [RTF]: storedRtf("{\\rtf1 Cut off}").subarray(0, 20) })).rejects.toThrow("it is damaged");
});

test("attached files and messages join the message", async () => {
  const file = { [FILE_NAME]: "a.txt", [CONTENT]: Buffer.from("Inner file") };
  const embedded = { [NAME]: "FW: a/b", [EMBEDDED]: { [BODY]: "Inner body", attachments: [file] } };
  const document = await read({ [BODY]: "Outer body", attachments: [embedded] });
  expect(locationIn(document, "Inner body")).toEqual({ attachment: "FW: a b.msg" });
  expect(locationIn(document, "Inner file")).toMatchObject({ attachment: "FW: a b.msg/a.txt" });
});

test("a signed message is read, and an encrypted one refused", async () => {
  const wrapped = (type, content) => ({
    attachments: [{ [FILE_NAME]: "smime.p7m", [MEDIA_TYPE]: type, [CONTENT]: Buffer.from(content) }],
  });
  const mime = "Content-Type: multipart/signed; boundary=b\r\n\r\n--b\r\n\r\nSigned words\r\n--b--";
  expect((await read(wrapped("multipart/signed", mime))).text).toBe("Signed words\n");
  await expect(read(wrapped("application/pkcs7-mime", "0"))).rejects.toThrow("it is encrypted");
});

test("another kind of compound file, or half of one, is no mail", async () => {
  const whole = outlookFile({ [BODY]: "words ".repeat(2000) });
  for (const bytes of [
    outlookFile({}),
    whole.subarray(0, whole.length / 2),
    Buffer.from(whole).fill(0, whole.length / 2),
  ])
    await expect(entriesOf("a.msg", bytes)).rejects.toThrow("it is damaged, or is not a mail");
});
