import type { Plan } from "../../core/benchmark/plan.js";
import { type Shard, ShardPlayer } from "../../core/benchmark/shard.js";

const player = new ShardPlayer(() => performance.now());

export default ({ plan, shard }: { plan: Plan; shard: number }): Shard => player.play(plan, shard);
