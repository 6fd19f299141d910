import { TrieRouter } from "hono/router/trie-router";
import { say } from "../../contract/messages.js";
import { Problem } from "../../contract/problem.js";
import type { HttpRequest } from "./exchange.js";

interface Routable {
  readonly method: string;
  /** With parameters in braces, as OpenAPI writes them. */
  readonly path: string;
}

export interface Found<Target> {
  readonly target: Target;
  readonly params: Record<string, string>;
}

export const unknownRoute = (): Problem => new Problem("not_found", say("unknownRoute"));

/** The first path that fits decides, and then the method. A request that fits none gets its 404 or 405. */
export function routerFor<Target extends Routable>(
  targets: readonly Target[],
): (request: Pick<HttpRequest, "method" | "target">) => Found<Target> | Problem {
  const trie = new TrieRouter<Target>();
  for (const target of targets) trie.add("ALL", target.path.replace(/\{(\w+)\}/g, ":$1"), target);
  return ({ method, target: requested }) => {
    const [found] = trie.match("ALL", requested.split("?")[0].replace(/(?<=.)\/$/, ""));
    const onPath = found.filter(([{ path }]) => path === found[0][0].path);
    const match = onPath.find(([target]) => target.method === (method === "HEAD" ? "GET" : method));
    if (match) return { target: match[0], params: match[1] as Record<string, string> };
    if (onPath.length === 0) return unknownRoute();
    const methods = onPath.map(([target]) => target.method).join(", ");
    return new Problem("method_not_allowed", say("wrongMethod", methods), {
      headers: { Allow: `${methods.replace("GET", "GET, HEAD")}, OPTIONS` },
    });
  };
}
