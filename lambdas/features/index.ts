import type { Feature } from "../engine/feature.js";
import { arena } from "./arena/index.js";
import { benchmarks } from "./benchmarks/index.js";
import { duel } from "./duel/index.js";
import { marbles } from "./marbles/index.js";
import { noel } from "./noel/index.js";
import { serviceFor } from "./service/index.js";

const GAMES: readonly Feature[] = [marbles, noel, duel, benchmarks, arena];

export const FEATURES: readonly Feature[] = [...GAMES, serviceFor(GAMES)];
