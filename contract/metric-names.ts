export const SERVICE_NAME = "marbles-noel";

/** The stack's alarms and dashboard read these. */
export type MetricName =
  "Created" | "LostRaces" | "RateLimited" | "Unavailable" | "ShardsPlayed" | "JobsFailed" | "TimersFailed";
