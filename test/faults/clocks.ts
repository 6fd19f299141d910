import { setTimeout as sleep } from "node:timers/promises";

const TURN_SECONDS = 30;
const STOP_SECONDS = 600;
/** Two rounds on the queue, which is how long a notice can be late when its message is lost. */
const PATIENCE_MS = 160_000;

const KINDS = [
  { route: "/v1/marbles", partition: "marbles", reminded: [0] },
  { route: "/v1/duels", partition: "duel", reminded: [0, 1] },
];

/**
 * Games that nobody looks at, whose notices must come all the same. `world` is the simulation: its `create`, `send`,
 * `signed`, `tally` and `violations`, the `push` service, and any `table` that is open to it.
 */
export async function playAgainstClock(world, random) {
  const { create, send, signed, tally, violations, push, table } = world;
  const { route, partition, reminded } = KINDS[random(2)];
  const isReminder = table !== undefined && random(2) === 0;
  const players = [{ name: "Ana" }, isReminder ? { name: "Bob" } : { open: true }];
  const { body } = await create(route, { players, strictClock: true, turnSeconds: isReminder ? 6000 : 1 + random(3) });
  const path = `${route}/${body.id}`;
  const tokens = body.access.map(({ token }) => token);

  // No test can wait for three quarters of a turn, so the stored deadline is brought forward.
  if (isReminder) {
    const item = await table.get({ pk: `${partition}#${body.id}`, sk: "game" });
    const S = item.body.S.replace(/(?<=[:[,])\d{13}\b/g, (time) => Number(time) - 4_497_000);
    await table.put({ ...item, body: { S }, nonce: { S: "moved" } }, [[["pk", "present"]]]);
  }
  const refusals = tokens.map(() => (random(4) === 0 ? [503] : []));
  const devices = refusals.map((statuses) => push.newDevice(...statuses));
  for (const [seat, { subscription }] of devices.entries())
    await send(`${path}/subscription`, subscription, signed(tokens[seat], "any"), "PUT");
  if (!isReminder) await send(`${path}/join`, { name: "Bob" }, signed(tokens[1], "join"));

  const [title, seats] = isReminder ? ["Your time is running out", reminded] : ["The game is over", [0, 1]];
  const accepted = [[], []];
  const copies = (seat) => accepted[seat].filter((notice) => notice.title === title).length;
  for (const endsAt = Date.now() + PATIENCE_MS; !seats.every(copies) && Date.now() < endsAt; await sleep(200))
    for (const [seat, device] of devices.entries())
      accepted[seat].push(...device.notices().filter(() => !refusals[seat].shift()));

  const { body: view } = await send(path);
  if (!seats.every(copies)) violations.push({ problem: "a notice that was due is lost", title, accepted, view });
  if (view.status !== (isReminder ? "playing" : "finished"))
    violations.push({ problem: "a notice was not true", title, view });
  tally[isReminder ? "reminders" : "lossesOnTime"]++;
  if (isReminder) await send(`${path}/resign`, {}, signed(tokens[0], "resign"));
}

/** The server is killed while clocks run, and stays down for longer than a whole turn. */
export async function stopDuringTurn({ create, send, tally, violations }, restart) {
  const timed = { players: [{ name: "Ana" }, { name: "Bob" }], strictClock: true, turnSeconds: TURN_SECONDS };
  const games = await Promise.all(KINDS.map(({ route }) => create(route, timed)));
  await restart(STOP_SECONDS);
  for (const { headers } of games) {
    const { body: view } = await send(headers.get("location"));
    if (view.status !== "playing") violations.push({ problem: "a stop cost a clock", view });
  }
  tally.stops++;
}
