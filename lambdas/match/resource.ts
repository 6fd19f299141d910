import { matchMessages } from "../../contract/match/messages.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { say } from "../../contract/messages.js";
import { applyClocks, deadlineOf, type Match, type MatchReason, SEATS, statusOf } from "../../core/match.js";
import type { Scope } from "../engine/context.js";
import { storedFields } from "../engine/records/representation.js";
import type { Change, Refused, Viewer } from "../engine/records/resource.js";
import { GAME_OVER, refusalsOf, resourceIn } from "../engine/records/resource.js";
import { exampleRecord, nextVersion, renewed, update } from "../engine/records/versions.js";
import { keyedBy, Repository, type Stored } from "../store/repository.js";
import type { MatchResource, TwoPlayerGame } from "./game.js";
import { queueNotices, setTimer, withNotices } from "./notices.js";
import { seriesOf, unlink, withSeries, withSeriesKept } from "./series.js";

const MATCH_REFUSALS: Record<MatchReason, Refused> = {
  "game-over": GAME_OVER,
  "not-your-turn": { code: "not_your_turn", detail: say("notYourTurn") },
  ...refusalsOf(matchMessages, {
    "seat-taken": "seat_taken",
    "waiting-for-players": "wrong_phase",
    "not-finished": "wrong_phase",
  }),
};

/** Earlier releases did not mark the invited seat, but a seat that is open or exclusive must be that one. */
export const wasInvited = ({ seats, state }: Stored<Match>, seat: number): boolean =>
  Boolean(seats[seat]?.invited || seats[seat]?.salt || "open" in state.players[seat]);

function invitationOf(record: Stored<Match>): MatchView["invitation"] {
  const seat = SEATS.find((each) => wasInvited(record, each));
  return seat === undefined ? null : { seat, spent: record.seats[seat]?.spent !== undefined };
}

function viewOf<Game extends Match>(game: TwoPlayerGame<Game>, record: Stored<Game>, viewer: Viewer): MatchView {
  const { state } = record;
  const outcome = game.rules.outcome(state);
  // Every move builds this, and V8 is slow to add this many fields after a spread that comes first.
  return Object.assign(storedFields(record, viewer), {
    status: statusOf(game.rules, state),
    players: [...state.players],
    you: viewer.seat,
    turnSeconds: state.turnSeconds ?? null,
    strictClock: state.strictClock ?? false,
    undecided: state.undecided ?? null,
    winner: outcome?.winner ?? null,
    rematch: state.rematch ?? null,
    series: seriesOf(record),
    rematchOf: state.rematchOf ?? null,
    latest: state.latest ?? null,
    invitation: invitationOf(record),
    seed: outcome ? state.seed : null,
    ...game.view(state, viewer),
    rules: game.texts(state, viewer.language).rules,
  });
}

export function matchResource<Game extends Match, Reason extends string>(
  game: TwoPlayerGame<Game, Reason>,
): MatchResource<Game, Reason> {
  const { name, rules, codec } = game;
  const stored = resourceIn<Stored<Game>, Reason | MatchReason>(
    (table) => new Repository(table, { keyOf: keyedBy(name, "game"), codec }),
    {
      name,
      schema: game.operations.get.response,
      view: (record, viewer) => viewOf(game, record, viewer),
      hasDeadline: ({ state }) => SEATS.some((seat) => deadlineOf(rules, state, seat) !== undefined),
      refusals: { ...MATCH_REFUSALS, ...game.refusals },
      example: () => exampleRecord(game.example()),
    },
  );

  /** No process watches the clock. The first read after a deadline stores the loss on time. */
  async function read(scope: Scope, id: string): Promise<Stored<Game>> {
    const record = await withSeries(scope, stored, await stored.read(scope, id));
    return update(scope, resource, record, (latest) => {
      const state = applyClocks(rules, latest.state, scope.now);
      return state === latest.state ? undefined : nextVersion(latest, state);
    });
  }

  /**
   * The steps around each write of a game. The change takes effect only at `stored.write`, so the others must be safe
   * to repeat.
   */
  async function write(scope: Scope, change: Change<Stored<Game>>): Promise<Stored<Game> | undefined> {
    const kept = await withSeriesKept(scope, stored, renewed(change, scope.now));
    const after = withNotices(game, { ...change, after: kept }, scope.now);
    await setTimer(scope, game, { ...change, after });
    const written = await stored.write(scope, { ...change, after });
    if (written) await queueNotices(scope, game, written);
    return written;
  }

  async function remove(scope: Scope, id: string): Promise<boolean> {
    await unlink(scope, stored, id);
    return stored.remove(scope, id);
  }
  const resource = { ...stored, read, write, remove, game };
  return resource;
}
