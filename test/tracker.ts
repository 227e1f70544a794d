/** A fictional company's incidents, tickets and pull requests. Only the first of each chain resembles its question. */
export const TRACKER = {
  "incidents/checkout.md": `# Checkout outage, 3 March

Customers could not pay for forty minutes, because pay_svc ran out of database connections. The lasting fix is tracked in OPS-412.`,
  "tickets/OPS-412.md": `# OPS-412: Close idle connections

Assignee: Noor Haddad

Idle connections stay open for an hour. They should be closed after a minute.`,
  "pulls/5818.md": `# Reap the pool every minute (#5818)

Author: Imre Kovacs

Adds a reaper thread to the pool. Fixes OPS-412.`,
  "incidents/login.md": `# Login outage, 9 April

Nobody could sign in after a certificate expired. The lasting fix is tracked in OPS-413.`,
  "tickets/OPS-413.md": `# OPS-413: Renew certificates automatically

Assignee: Bea Lindqvist

Certificates are renewed by hand once a year.`,
  "pulls/5819.md": `# Add a renewal job (#5819)

Author: Tomas Okafor

Runs the renewal every night. Fixes OPS-413.`,
  "services/payments.md": `# PaymentService

PaymentService is owned by the Treasury team, and written in Go.`,
  "services/search.md": `# SearchService

SearchService is owned by the Discovery team, and written in Rust.`,
  "guides/outages.md": "# Handling an outage\n\nOpen a ticket for every outage, and link the PR that fixed it.",
  "guides/reviews.md": "# Writing a PR\n\nWhoever wrote the PR names the ticket that it fixed in the description.",
  "guides/checkout.md": "# Checkout design\n\nCheckout has three pages: basket, address and payment.",
  "guides/tickets.md": "# Tickets\n\nA ticket is fixed when its PR is merged. Who wrote it does not matter.",
};

export const WHO_FIXED = "Who wrote the PR that fixed the ticket behind the checkout outage?";
