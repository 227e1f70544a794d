import { expect, test } from "vitest";
import { newServer } from "../../test/http-client.ts";
import { LONGEST_CHECKED_ANSWER, LONGEST_SOURCES } from "../verify/shapes.ts";

test("labels any answer against the given sources, and refuses what is beyond the limits", async () => {
  const member = await (await newServer()).as("member@example.com", "member");
  const sources = ["Lunch is at noon.", "The budget is 2,500,000 dollars. The launch is on Nov 15."];
  const answer = "The budget is $2.5M. The launch is on Nov 11.";
  expect(await member.call("POST", "/api/verify", { answer, sources })).toMatchObject({
    trust: "warning",
    claims: [
      { claim: "The budget is $2.5M.", label: "entailed" },
      { label: "contradicted", evidence: [{ source: 1, quote: "The launch is on Nov 15." }] },
    ],
  });

  for (const body of [
    { answer },
    { answer: "a".repeat(LONGEST_CHECKED_ANSWER + 1), sources },
    { answer, sources: ["a".repeat(LONGEST_SOURCES + 1)] },
    { answer, sources: ["[".repeat(100)] },
  ])
    expect(await member.status("POST", "/api/verify", body)).toBe(400);
});
