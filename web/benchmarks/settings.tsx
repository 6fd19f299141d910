import type { VNode } from "preact";
import type { BenchmarkView } from "../../contract/benchmarks/schemas.js";
import { formatNumber } from "../language.js";
import { t as marbles } from "../marbles/messages.js";
import { matchTexts } from "../match/messages.js";
import { t as noel } from "../noel/messages.js";
import { useSolverTitles } from "../noel/solvers.js";
import { Facts } from "../ui/figures.js";
import { common } from "../ui/messages.js";
import { t } from "./messages.js";

export function Settings({ view }: { view: BenchmarkView }): VNode {
  const { titleOf } = useSolverTitles();
  const { request, environment } = view;
  const particular: [string, string][] =
    request.game === "noel"
      ? [
          [t.solvers, request.solvers.map(titleOf).join(", ")],
          [t.codes, noel.codeSize(request.length, request.base - 1)],
          [t.secrets, request.games === "all" ? t.allSecrets : t.drawnSecrets],
          [t.firstGuess, request.firstGuess ?? t.ownOpening],
          [t.timing, t.timings[request.timing]],
        ]
      : [
          [t.players, request.players.map((level) => marbles.levels[level]).join(` ${matchTexts.versus} `)],
          [marbles.pile, request.marbles && request.marbles > 0 ? formatNumber(request.marbles) : marbles.randomPile],
          [marbles.maxTake, String(request.maxTake)],
          [marbles.lastMarble, marbles.endings[request.lastMarble]],
        ];
  const machine = `v${view.release} · ${environment.cpu} · Node ${environment.node}`;
  return <Facts title={common.settings} facts={[...particular, [common.seed, view.seed], [t.machine, machine]]} />;
}
