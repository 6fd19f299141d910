import type { RunSetup } from "../../../contract/arena/input.js";
import type { Report } from "../../../core/arena/report.js";
import type { ArenaGame, BaselinePlayer, Reason } from "../../../core/arena/run.js";
import { keyedBy, Repository, type Stored } from "../../store/repository.js";
import type { Table } from "../../store/table.js";
import { turnCodec } from "../../store/turn-codec.js";

export interface ArenaRun extends RunSetup {
  /** `finish` has been called. No game takes another guess. */
  readonly closing?: true;
  /** By game, what `finish` was told of why it was left open. */
  readonly reasons?: Readonly<Record<number, Reason>>;
  /** Stored when every game has ended. */
  readonly scores?: Report | Pick<Report, "played">;
}

/** Scores with no habits are an earlier release's, and are worked out again. */
export const reportIn = ({ scores }: ArenaRun): Report | undefined =>
  scores && "habits" in scores ? scores : undefined;

/** One game, whether or not it is stored yet. Its id is its run's, a slash, and its number. */
export interface RunGame extends Stored<ArenaGame> {
  readonly run: ArenaRun;
  readonly number: number;
  readonly playBaselines: BaselinePlayer;
}

export const runsIn = (table: Table): Repository<ArenaRun> =>
  new Repository(table, { keyOf: keyedBy("arena", "run"), formatOf: ({ task }) => (task === "deduce" ? 2 : 1) });

/** Each game has an item of its own, so that games never conflict. One that nobody has touched is not stored. */
export const gamesIn = (table: Table): Repository<ArenaGame> =>
  new Repository<ArenaGame>(table, {
    keyOf(id) {
      const [run, number] = id.split("/");
      return { pk: `arena#${run}`, sk: `game#${number}` };
    },
    codec: turnCodec(),
  });
