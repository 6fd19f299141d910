import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { rowsIn } from "../../client/client.js";
import type { ArenaGameView, ReportView } from "../../contract/arena/schemas.js";
import { range } from "../../core/numbers.js";
import { api } from "../data/api.js";
import { soonestForTranscripts } from "../data/pace.js";
import { failureOf } from "../data/queries.js";
import { useSolverTitles } from "../noel/solvers.js";
import { Select } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { ReadNotice } from "../ui/screen.js";
import { t } from "./messages.js";
import { GameTranscript } from "./transcript.js";

const GAMES_ON_A_PAGE = 100;

export function Transcripts({ view }: { view: ReportView }): VNode {
  const [page, setPage] = useState("1");
  const { titleOf } = useSolverTitles();
  const progress = `${view.played}/${view.guesses}`;
  const query = useQuery({
    queryKey: ["transcripts", view.id, page],
    async queryFn() {
      const rows = await api.call("GET /v1/arena/{id}/games", { id: view.id, query: { page: Number(page) } });
      return { games: rowsIn<ArenaGameView>(rows), progress };
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.progress !== progress && (view.status === "done" ? 300 : soonestForTranscripts(view)),
  });
  const pages = range(0, Math.ceil(view.games / GAMES_ON_A_PAGE)).map((i): [string, string] => [
    String(i + 1),
    common.between(String(i * GAMES_ON_A_PAGE + 1), String(Math.min((i + 1) * GAMES_ON_A_PAGE, view.games))),
  ]);
  return (
    <section class="card stack">
      <h2>{t.games}</h2>
      {pages.length > 1 && <Select label={t.shown} name="page" options={pages} onChoose={setPage} />}
      <ReadNotice failure={failureOf(query)} />
      <div>
        {query.data?.games.map((game) => (
          <GameTranscript key={game.game} game={game} size={view} titleOf={titleOf} />
        ))}
      </div>
    </section>
  );
}
