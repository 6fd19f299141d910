import { SecretsProvider } from "@aws-lambda-powertools/parameters/secrets";
import { Unavailable } from "../unavailable.js";
import { scaledMs } from "./slowdown.js";

/** A changed key takes hold within this time. */
const KEPT_SECONDS = 60;

const secrets = new SecretsProvider({
  clientConfig: { maxAttempts: 2, requestHandler: { requestTimeout: scaledMs(1900), throwOnRequestTimeout: true } },
});

/** Throws if the key cannot be read. Going on without a key would open the operator's routes to everyone. */
export async function operatorKeyIn(secretArn: string): Promise<string> {
  try {
    const key = await secrets.get(secretArn, { maxAge: KEPT_SECONDS });
    if (typeof key !== "string" || !key.trim())
      throw Object.assign(new Error("The secret holds no text"), { code: "EMPTY_SECRET" });
    return key.trim();
  } catch (cause) {
    throw new Unavailable("secrets", cause);
  }
}
