// The package's library. docs/library.md shows the names that later releases keep.

import type { MarblesReason } from "./marbles/actions.js";
import type { NoelReason } from "./noel/actions.js";
import type { Refusal as RefusalFor } from "./refusal.js";

export * as arena from "./arena/index.js";
export * as benchmark from "./benchmark/index.js";
export * as marbles from "./marbles/index.js";
export * as noel from "./noel/index.js";
export { isRefusal } from "./refusal.js";

export type RefusalReason = MarblesReason | NoelReason;
export type Refusal = RefusalFor<RefusalReason>;
