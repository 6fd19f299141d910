#!/usr/bin/env node
// An agent's whole loop: look at a game, ask a model, play its guess, and read the score at the end.
// Usage: node agent-loop.mjs CHAT_URL MODEL [games] [server]. `marbles-noel arena` adds retries, resuming and more.

const [chatUrl, model, games = "3", server = "http://127.0.0.1:3000"] = process.argv.slice(2);
if (!model) throw new Error("Usage: node agent-loop.mjs CHAT_URL MODEL [games] [server]");

/**
 * @param {string} url
 * @param {object} body
 * @param {string} [token]
 */
async function post(url, body, token) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/**
 * This is the part to make your own. It gives undefined unless the reply ends with its guess.
 * @param {string[]} rules
 * @param {{ guess: string, tooSmall: number, tooLarge: number }[]} turns
 * @returns {Promise<string | undefined>}
 */
async function nextGuess(rules, turns) {
  const history = turns.map(
    ({ guess, tooSmall, tooLarge }) => `${guess}: ${tooSmall} too small, ${tooLarge} too large`,
  );
  const content = [...rules, ...history, 'End your reply with "GUESS: " and your next guess.'].join("\n");
  const { choices } = await post(chatUrl, { model, messages: [{ role: "user", content }] }, process.env.API_KEY);
  return choices[0].message.content?.match(/GUESS:\W*(\d{5})\W*$/)?.[1];
}

const run = await post(`${server}/v1/arena`, { agent: model, games });
const path = `${server}/v1/arena/${run.id}`;
const { token } = run.access[0];
console.log(`Watch it at ${run.watchLink}`);

for (let game = 1; game <= run.games; game++) {
  for (let view = { status: "playing", turns: [] }; view.status === "playing"; ) {
    const guess = await nextGuess(run.rules, view.turns);
    view = await (guess
      ? post(`${path}/games/${game}/guesses`, { guess }, token)
      : post(`${path}/games/${game}/finish`, { reason: "no-code" }, token));
  }
}

// Every game has ended, so this only gives the report.
const report = await post(`${path}/finish`, {}, token);
console.log(`Solved ${report.solved} of ${report.games}, with a mean score of ${report.mean}.`);
