import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { requestTo } from "../../client/client.js";
import { useCreation } from "../data/creation.js";
import { useRead } from "../data/queries.js";
import { choosePlayer } from "../data/saved.js";
import { t as marbles } from "../marbles/messages.js";
import { matchTexts } from "../match/messages.js";
import { t as noel } from "../noel/messages.js";
import { SolverChoices } from "../noel/solvers.js";
import { reportTexts } from "../reports/messages.js";
import { Check, Form, fieldErrorsOf, Input, Select, StartButton, textOf, textsOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { navigate } from "../ui/navigation.js";
import { Headline } from "../ui/screen.js";
import { t } from "./messages.js";

/** All that a header can carry, and so all that an operator's key can be. */
const KEY_PATTERN = "[ -~]+";

export function NewBenchmark(): VNode {
  const [game, setGame] = useState("noel");
  const health = useRead(requestTo("GET /v1/health", {})).view;
  const creation = useCreation();
  const { solvers, games, seed } = fieldErrorsOf(creation.delivery);
  const status = creation.delivery?.failure.status;
  // The server may have been given a key since it was asked, and the field must outlast the next try.
  const needsKey = useRef(false);
  const key = status === 401 ? t.keyNeeded : status === 403 && needsKey.current ? t.wrongKey : undefined;
  needsKey.current ||= Boolean(health?.benchmarksNeedKey || key);

  async function start(data: FormData): Promise<void> {
    const entrants =
      game === "noel"
        ? { solvers: textsOf(data, "solvers"), timing: textOf(data, "timing") }
        : { players: textsOf(data, "players") };
    const body = { game: textOf(data, "game"), games: textOf(data, "games"), seed: textOf(data, "seed"), ...entrants };
    const job = await creation.create("POST /v1/benchmarks", { body, token: textOf(data, "key") });
    if (!job) return;
    choosePlayer("benchmarks", job.id, job.access[0].token);
    if (creation.isOnScreen()) navigate(`/play/benchmarks/${job.id}`, "replaceState");
  }

  const titles = Object.entries({ noel: noel.title, marbles: marbles.title });
  return (
    <Form class="column" onSubmit={start} errors={{ solvers: solvers && t.chooseSolver, games, seed, key }}>
      <Headline kicker={reportTexts.benchmark} title={t.start}>
        {t.summary}
      </Headline>
      <div class="card stack">
        <Select label={t.game} name="game" options={titles} onChoose={setGame} />
        {game === "noel" ? (
          <>
            <SolverChoices label={t.solvers} name="solvers" type="checkbox" initial={["original", "best"]} />
            <Check name="timing" value="cold" label={t.cold} />
          </>
        ) : (
          ["casual", "perfect"].map((level, seat) => (
            <Select
              key={level}
              label={matchTexts.playerName(seat)}
              name="players"
              options={Object.entries(marbles.levels)}
              initial={level}
            />
          ))
        )}
        <Input label={t.games} name="games" type="number" min={1} placeholder="1000" />
        <Input label={common.seed} name="seed" placeholder={common.random} />
        {needsKey.current && (
          <Input label={t.operatorKey} name="key" type="password" autocomplete="off" pattern={KEY_PATTERN} required />
        )}
        <StartButton creation={creation} />
      </div>
    </Form>
  );
}
