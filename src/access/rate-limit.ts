import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";

export class RateLimited extends Error {
  readonly retryAfterSeconds: number;

  constructor(what: string, retryAfterSeconds: number) {
    super(`Too many ${what}. Try again in ${retryAfterSeconds} seconds.`);
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/** Counts one use for the key, or throws `RateLimited`. */
export type RateLimit = (key: string) => Promise<void>;

/** Counted in memory: a counter in the SQLite file would make every request wait behind other writers. */
export function perMinute(points: number, what: string): RateLimit {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (key) => {
    await limiter.consume(key).catch((refusal: unknown) => {
      throw refusal instanceof RateLimiterRes ? new RateLimited(what, Math.ceil(refusal.msBeforeNext / 1000)) : refusal;
    });
  };
}
