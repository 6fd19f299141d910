import { describeSession } from "../../../contract/noel/describe.js";
import { messages } from "../../../contract/noel/messages.js";
import { noelOperations } from "../../../contract/noel/routes.js";
import type { NoelView } from "../../../contract/noel/schemas.js";
import type { NoelReason } from "../../../core/noel/actions.js";
import { startPlayerGuesses } from "../../../core/noel/actions.js";
import { DEFAULT_SIZE } from "../../../core/noel/code.js";
import type { Session } from "../../../core/noel/session.js";
import { exampleRecord } from "../../engine/records/commit.js";
import { storedFields } from "../../engine/records/representation.js";
import { GAME_OVER, type Resource, refusalsOf } from "../../engine/records/resource.js";
import { keyedBy, Repository, type Stored } from "../../store/repository.js";
import { turnCodec } from "../../store/turn-codec.js";

const NOEL_CODES = {
  "nothing-to-undo": "wrong_phase",
  "wrong-mode": "wrong_phase",
  "no-pending-guess": "wrong_phase",
  "illegal-answer": "illegal_move",
  "no-such-turn": "illegal_move",
} as const;

export const session: Resource<Stored<Session>, NoelReason> = {
  name: "noel",
  schema: noelOperations.getNoel.response,
  renews: true,
  repository: (table) => new Repository<Session>(table, { keyOf: keyedBy("noel", "game"), codec: turnCodec() }),
  view: (record, viewer): NoelView => ({
    ...storedFields(record, viewer),
    you: viewer.seat,
    ...describeSession(record.state, viewer.language),
  }),
  rules: ({ state }, language) => messages[language].rules(state),
  refusals: { "game-over": GAME_OVER, ...refusalsOf(messages, NOEL_CODES) },
  example: () => exampleRecord(startPlayerGuesses({ ...DEFAULT_SIZE, seed: "" })),
};
