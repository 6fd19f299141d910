import type { Kind, Views } from "../client/types.js";
import { duel } from "./duel/index.js";
import type { PageFeature } from "./feature.js";
import { marbles } from "./marbles/index.js";
import { noel } from "./noel/index.js";
import { arena, benchmarks } from "./reports/index.js";

const FEATURES: { [K in Kind]: PageFeature<Views[K]> } = { marbles, noel, duel, benchmarks, arena };

export const KINDS = Object.keys(FEATURES) as Kind[];

export const featureOf = <K extends Kind>(kind: K): PageFeature<Views[K]> => FEATURES[kind];
