import { html } from "hono/html";
import { messages } from "../../contract/messages.js";
import { PROBLEM_STATUS, type ProblemCode } from "../../contract/problem.js";

const CAUSES: Record<ProblemCode, string> = {
  invalid_request: "The body is not JSON, or a field is unknown, missing or out of range. `errors` lists each one.",
  unauthorized: "The request has no bearer token. Send the one that came in `access`.",
  forbidden: "The token may not do this.",
  not_found: "The route is unknown, or the id is unknown, expired or deleted.",
  method_not_allowed: "The path exists, but not with this method. `Allow` lists its methods.",
  not_your_turn: "It is the other player's turn. `current` has the game.",
  game_over: "It has ended, and takes no more actions. `current` shows how.",
  seat_taken: "Someone has already joined this seat.",
  wrong_phase: "The action does not fit the present state or mode. `current` has that state.",
  conflict: "Another change came first, and this one was not applied. `current` has the newer state.",
  stale_version: "The version in `If-Match` is no longer the latest. `current` has the latest.",
  too_large: "The body is over 64 KiB.",
  illegal_move: "The request is well formed but against the rules, which are repeated in `rules`.",
  idempotency_mismatch: "This `Idempotency-Key` was already used for another request.",
  rate_limited:
    "An hourly allowance is used up. Wait for `Retry-After` seconds. Moves and views are never refused for this.",
  internal_error: "The server failed. The response's `X-Request-Id` leads to its line in the log.",
  unavailable: "The store or the queue failed, and the action may have happened. Send it again with the same key.",
  newer_format: "A later release stored this item. It is untouched, and opens once the server is upgraded.",
};

type Markup = ReturnType<typeof html>;

const withCode = (text: string): (string | Markup)[] =>
  text.split("`").map((part, i) => (i % 2 === 1 ? html`<code>${part}</code>` : part));

/** The section that a problem's `type` leads to. */
const section = (code: ProblemCode): Markup => html`<section id="${code}">
<h3>${PROBLEM_STATUS[code]} <code>${code}</code>: ${messages.en.titles[code]}</h3>
<p>${withCode(CAUSES[code])}</p>
</section>`;

export const docsMarkup = (asset: (source: string) => string): Markup => html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marbles &amp; Noël API</title>
<link rel="icon" href="${asset("icon.svg")}">
<link rel="stylesheet" href="${asset("swagger-ui.css")}">
<link rel="stylesheet" href="${asset("docs.css")}">
<script defer src="${asset("swagger-ui-bundle.js")}"></script>
<script type="module" src="${asset("docs.js")}"></script>
</head>
<body>
<nav><a href="/">← Play Marbles &amp; Noël</a> <a href="#errors">Errors</a> <a href="/openapi.json">openapi.json</a></nav>
<main><div id="docs"></div>
<div id="errors"><h2>Errors</h2>${(Object.keys(CAUSES) as ProblemCode[]).map(section)}</div>
</main>
</body>
</html>
`;
