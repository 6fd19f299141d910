import { describeSession } from "../../../contract/noel/describe.js";
import { messages } from "../../../contract/noel/messages.js";
import { noelOperations } from "../../../contract/noel/routes.js";
import type { NoelView } from "../../../contract/noel/schemas.js";
import { type NoelReason, startPlayerGuesses } from "../../../core/noel/actions.js";
import { DEFAULT_SIZE } from "../../../core/noel/code.js";
import type { Session } from "../../../core/noel/session.js";
import { storedFields } from "../../engine/records/representation.js";
import { GAME_OVER, refusalsOf, resourceIn } from "../../engine/records/resource.js";
import { exampleRecord, renewed } from "../../engine/records/versions.js";
import { keyedBy, Repository, type Stored } from "../../store/repository.js";
import type { Table } from "../../store/table.js";
import { turnCodec } from "../../store/turn-codec.js";

const NOEL_CODES = {
  "nothing-to-undo": "wrong_phase",
  "wrong-mode": "wrong_phase",
  "no-pending-guess": "wrong_phase",
  "illegal-answer": "illegal_move",
  "no-such-turn": "illegal_move",
} as const;

const sessionsIn = (table: Table): Repository<Session> =>
  new Repository(table, { keyOf: keyedBy("noel", "game"), codec: turnCodec() });

const stored = resourceIn<Stored<Session>, NoelReason>(sessionsIn, {
  name: "noel",
  schema: noelOperations.getNoel.response,
  view: (record, viewer): NoelView => ({
    ...storedFields(record, viewer),
    you: viewer.seat,
    ...describeSession(record.state, viewer.language),
  }),
  refusals: { "game-over": GAME_OVER, ...refusalsOf(messages, NOEL_CODES) },
  example: () => exampleRecord(startPlayerGuesses({ ...DEFAULT_SIZE, seed: "" })),
});

export const session: typeof stored = {
  ...stored,
  write: (scope, change) => stored.write(scope, { ...change, after: renewed(change, scope.now) }),
};
