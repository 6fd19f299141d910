import { TWO_PEOPLE, untilEnded } from "./client.js";

const INVITING = [{ name: "Ana" }, { open: true }];
const linkOf = ({ created }, seat = 0) => created.access[seat].link;

async function play(game, action, bodies, seat = 0) {
  for (const body of bodies) await game.act(action, body, { seat });
}

const guesses = (...codes) => codes.map((guess) => ({ guess }));
const form = (path) => async () => ({ links: [path], ready: "form .card button" });

async function chooseFirst(page) {
  await page.locator(".choices button").first().click();
  await page.locator(".seats").waitFor();
}

/**
 * Every kind of screen. Each gives the `links` that lead to it, opened in turn, and a selector for when it is `ready`.
 * It may give what to do once there, and a `change` that comes from outside while it is open.
 */
export const SCREENS = {
  home: async () => ({ links: ["/"], ready: ".games" }),
  async "your games"(api) {
    const game = await api.create("/v1/marbles", { players: TWO_PEOPLE });
    const duel = await api.create("/v1/duels");
    return {
      links: [linkOf(game), linkOf(duel), "/"],
      ready: ".badge.lit",
      change: () => game.act("moves", { take: 1 }),
    };
  },
  "new marbles": form("/play/marbles"),
  "new duel": form("/play/duel?with=computer"),
  "new session": form("/play/noel?mode=computer-guesses"),
  "new benchmark": form("/play/benchmarks"),
  async invited(api) {
    const game = await api.create("/v1/marbles", { marbles: 14, players: INVITING });
    return { links: [linkOf(game, 1)], ready: "form .pile", change: () => game.act("resign") };
  },
  async hosting(api) {
    const game = await api.create("/v1/marbles", { marbles: 14, players: INVITING });
    return {
      links: [linkOf(game), "/", linkOf(game, 1)],
      ready: ".choices",
      arrive: chooseFirst,
      change: () => game.act("join", { name: "Bob" }, { seat: 1 }),
    };
  },
  async "who is playing"(api) {
    const players = [{ name: "Marie-Christine de la Tour" }, { open: true }];
    const game = await api.create("/v1/marbles", { players });
    return { links: [linkOf(game), "/", linkOf(game, 1)], ready: ".choices" };
  },
  async "both seats"(api) {
    const duel = await api.create("/v1/duels", { players: TWO_PEOPLE });
    const change = () => play(duel, "guesses", guesses("11111"), 1);
    return { links: [linkOf(duel, 1), "/", linkOf(duel)], ready: ".choices", arrive: chooseFirst, change };
  },
  async invitation(api) {
    const duel = await api.create("/v1/duels", { players: INVITING, turnSeconds: 86_400, seed: 1 });
    await play(duel, "guesses", guesses("44455"));
    async function arrive(page) {
      await chooseFirst(page);
      await page.locator(".pinned button").click();
      await page.locator(".card [aria-expanded]").click();
    }
    const change = () => duel.act("join", { name: "Bob" }, { seat: 1 });
    return { links: [linkOf(duel), "/", linkOf(duel, 1)], ready: ".choices", arrive, change };
  },
  async marbles(api) {
    const game = await api.create("/v1/marbles", { marbles: 14, players: TWO_PEOPLE });
    return { links: [linkOf(game)], ready: ".takes", change: () => game.act("moves", { take: 2 }) };
  },
  async "marbles over"(api) {
    const game = await api.create("/v1/marbles", { marbles: 9, players: [{ name: "Ana" }, { computer: "perfect" }] });
    await play(game, "moves", Array(3).fill({ take: 1 }));
    return { links: [linkOf(game)], ready: ".moves", change: () => game.act("rematch") };
  },
  async duel(api) {
    const duel = await api.create("/v1/duels", { players: INVITING, turnSeconds: 86_400, seed: 1 });
    await play(duel, "guesses", guesses("44455", "22277"));
    return {
      links: [linkOf(duel), "/", linkOf(duel, 1)],
      ready: ".choices",
      arrive: chooseFirst,
      change: () => duel.act("resign"),
    };
  },
  async "duel waiting"(api) {
    const duel = await api.create("/v1/duels", { players: TWO_PEOPLE, seed: 1 });
    await play(duel, "guesses", guesses("44455"));
    await duel.act("resign");
    return { links: [linkOf(duel)], ready: ".grid", change: () => play(duel, "guesses", guesses("11111"), 1) };
  },
  async "duel over"(api) {
    const duel = await api.create("/v1/duels", {
      players: [{ name: "Marie-Christine de la Tour" }, { computer: "best" }],
      seed: 1,
    });
    await play(duel, "guesses", guesses("44455", "22277", "13579"));
    await duel.act("resign");
    return { links: [linkOf(duel)], ready: ".lanes", change: () => duel.act("rematch") };
  },
  async guessing(api) {
    const session = await api.create("/v1/noel", { mode: "player-guesses", seed: 1 });
    await play(session, "guesses", guesses("44455", "22277"));
    return { links: [linkOf(session)], ready: "tr.current", change: () => session.act("reveal") };
  },
  async answering(api) {
    const session = await api.create("/v1/noel");
    await session.act("answers", { tooSmall: 2, tooLarge: 2 });
    const arrive = (page) =>
      page
        .locator("tr.current th button")
        .click({ position: { x: 8, y: 8 } })
        .then(() => page.locator(".look-ahead").getByText(/\d{5}/).waitFor());
    return { links: [linkOf(session)], ready: "tr.current", arrive, change: () => session.act("undo") };
  },
  async contradiction(api) {
    const session = await api.create("/v1/noel", { solver: "original", firstGuess: "73102" });
    await play(
      session,
      "answers",
      [
        [3, 2],
        [2, 2],
        [0, 2],
      ].map(([tooSmall, tooLarge]) => ({ tooSmall, tooLarge })),
    );
    return { links: [linkOf(session)], ready: ".suspect", change: () => session.act("undo") };
  },
  async setter() {
    async function arrive(page) {
      await page.locator("input.code").fill("04711");
      await page.keyboard.press("Enter");
      await page.locator(".card [aria-expanded]").click();
    }
    return { links: ["/play/noel?mode=challenge"], ready: "input.code", arrive };
  },
  async race(api) {
    const lane = (solver) => api.create("/v1/noel/self-play", { solver, secret: "09990", timing: "cold", seed: 1 });
    return {
      links: [`${(await lane("original")).created.watchLink}?against=${(await lane("best")).id}`],
      ready: ".lanes",
    };
  },
  async benchmark(api) {
    const job = await api.create("/v1/benchmarks", { games: 200, seed: 1 });
    await untilEnded(job);
    return { links: [job.created.watchLink], ready: ".histogram" };
  },
  async arena(api) {
    const run = await api.create("/v1/arena", {
      agent: "a-model-with-a-long-name-instruct-2026-12",
      games: 3,
      maxGuesses: 3,
      seed: 1,
    });
    await play(run, "games/1/guesses", guesses("44455", "44455", "99999"));
    return { links: [run.created.watchLink], ready: ".scores", change: () => run.act("finish") };
  },
};

export async function visit(page, { links, ready, arrive }) {
  for (const link of links) {
    await page.goto(link);
    await page.locator(".seats, .games, .grid, .card").first().waitFor();
  }
  await page.locator(ready).first().waitFor();
  await arrive?.(page);
  await page.waitForLoadState("networkidle");
  return page;
}
