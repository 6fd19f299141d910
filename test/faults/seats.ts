import { setTimeout as sleep } from "node:timers/promises";

/** The host resigns with a once-only invitation just as the guest joins with it. Exactly one of them may succeed. */
export async function raceForSeat({ create, send, signed, tally, violations }, random) {
  const route = ["/v1/marbles", "/v1/duels"][random(2)];
  const { body } = await create(route, { players: [{ name: "Ana" }, { open: true, exclusive: true }] });
  const path = `${route}/${body.id}`;
  const invitation = body.access[1].token;
  const [joined, resigned] = await Promise.all([
    sleep(random(10)).then(() => send(`${path}/join`, { name: "Bob" }, signed(invitation, "join"))),
    sleep(random(10)).then(() => send(`${path}/resign`, {}, signed(invitation, "resign"))),
  ]);
  const { body: view } = await send(path);
  const outcome = [joined.status === 200, resigned.status === 200, view.status].join();
  if (!["true,false,playing", "false,true,finished"].includes(outcome))
    violations.push({ problem: "a join and a resignation did not exclude each other", outcome, view });
  tally.seatRaces++;
  await sleep(500);
}
