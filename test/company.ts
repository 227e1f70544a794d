import { vi } from "vitest";
import { newServer } from "./http-client.ts";

/** A fictional outage, in which each source leads to the next. */
export const INCIDENT = [
  {
    externalId: "outage",
    title: "Checkout outage",
    text: "Checkout failed for an hour on Monday. The cause was tracked in INFRA-412, which concerns PaymentService.",
  },
  {
    externalId: "ticket",
    title: "INFRA-412",
    text: "The connection pool of PaymentService runs dry under load. It was fixed by PR #5818.",
  },
  {
    externalId: "pull",
    title: "PR #5818",
    text: "Author: Mara Lindqvist\n\nThis raises the size of the connection pool to fifty. It closes INFRA-412.",
  },
  {
    externalId: "services",
    title: "Our services",
    text: "Every service has an owner. PaymentService is the gateway that charges cards. Backups are tracked in OPS-77.",
  },
].map((document) => ({ ...document, readers: ["everyone"] }));

/** A server on which the member `ana` has pushed the documents. */
export async function newCompany(variables = {}, documents = INCIDENT) {
  const server = await newServer(variables);
  const ana = await server.as("ana@example.com", "member");
  await ana.push(...documents);
  await embedded(ana);
  return { ...server, ana };
}

/** Until then, replies are degraded and so not cached, and the revision still moves. */
export const embedded = (client) =>
  vi.waitUntil(async () => !(await client.call("GET", "/api/status")).embedding, { timeout: 200_000, interval: 200 });
