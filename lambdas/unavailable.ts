/** A service that the product depends on has failed. The call may or may not have had its effect. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";

  constructor(service: "store" | "queue" | "secrets", cause: unknown) {
    super(`The ${service} failed`, { cause });
  }
}
