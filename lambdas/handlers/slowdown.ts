import { FULL_CORE_MB } from "../../contract/limits.js";

/** Lambda gives processor time in step with memory, so a smaller function needs longer time limits by this factor. */
export const SLOWDOWN = Math.max(1, FULL_CORE_MB / Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? FULL_CORE_MB));

export const scaledMs = (ms: number): number => Math.round(ms * SLOWDOWN);
