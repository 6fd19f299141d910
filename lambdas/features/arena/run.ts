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

/** Scores with no field for the controls are an earlier release's, and are worked out again. */
export const reportIn = ({ scores }: ArenaRun): Report | undefined =>
  scores && "controls" in scores ? scores : undefined;

/** One game, whether or not it is stored yet. Its id is its run's, a slash, and its number. */
export interface RunGame extends Stored<ArenaGame> {
  readonly run: ArenaRun;
  readonly number: number;
  readonly playBaselines: BaselinePlayer;
}

/** Format 2 brought the deduction task, and format 3 its second version. */
function formatOf({ task, taskVersion }: ArenaRun): number {
  if (task !== "deduce") return 1;
  return taskVersion === 1 ? 2 : 3;
}

export const runsIn = (table: Table): Repository<ArenaRun> =>
  new Repository(table, {
    keyOf: keyedBy("arena", "run"),
    formatOf,
    // Earlier releases stored no version, and had only the first.
    codec: { encode: (run) => run, decode: (json) => ({ taskVersion: 1, ...(json as object) }) as ArenaRun },
  });

/** Each game has an item of its own, so that games never conflict. One that nobody has touched is not stored. */
export const gamesIn = (table: Table): Repository<ArenaGame> =>
  new Repository<ArenaGame>(table, {
    keyOf(id) {
      const [run, number] = id.split("/");
      return { pk: `arena#${run}`, sk: `game#${number}` };
    },
    codec: turnCodec(),
  });
