// What lets someone use the model's account is sent to its endpoint, and goes nowhere else.

/** Such as `api_key`, `accessToken` or `x-auth`, and not `max_tokens`. */
const CREDENTIAL_NAME = /(key|token|secret|passw(or)?d|pwd|auth|authorization|credentials?|bearer|signature|cookie)$/i;
const LOOKS_LIKE_KEY = /^(sk-|Bearer )|:\/\/[^/]*@/;
/** Anything shorter is no secret, and hiding it would garble the text around it. */
const SHORTEST_SECRET = 6;

type Params = Record<string, unknown>;

/** Parameters with their credentials left out at any depth. Each one's text is added to `found`. */
export function withoutCredentials(params: Params | undefined, found: string[] = []): Params | undefined {
  const kept = JSON.stringify(params ?? {}, (name, value) => {
    if (!CREDENTIAL_NAME.test(name) && !(typeof value === "string" && LOOKS_LIKE_KEY.test(value))) return value;
    JSON.stringify(value, (_, inner) => (typeof inner === "object" ? inner : found.push(String(inner))));
    return undefined;
  });
  return kept === "{}" ? undefined : JSON.parse(kept);
}

/** A provider may quote what it was sent, in an error or in a reply. */
export function hiding(secrets: readonly string[]): (text: string) => string {
  const forms = secrets
    .flatMap((secret) => [secret, encodeURIComponent(secret), secret.replace(/^(Bearer|Basic) /i, "")])
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return (text) => forms.reduce((rest, form) => rest.replaceAll(form, "[key]"), text);
}
