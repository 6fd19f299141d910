import type { Services } from "../../lambdas/engine/context.js";
import { assetsIn } from "../../lambdas/site/assets.js";
import { createTelemetry, type LogLevel } from "../../lambdas/telemetry.js";

/** Plain data, so that every thread of the server can wire itself from a copy. */
export interface LocalSettings
  extends Pick<Services, "publicUrl" | "allowances" | "pushOrigins" | "ownHosts" | "threads"> {
  readonly logLevel: LogLevel;
  readonly operatorKey?: string;
}

export const ASSETS = assetsIn(new URL("../lambda/api/web/", import.meta.url));

export const localServices = (
  { logLevel, operatorKey, ...settings }: LocalSettings,
  parts: Pick<Services, "table" | "queue" | "now" | "lag" | "checkStore">,
): Services => ({
  ...settings,
  ...parts,
  telemetry: createTelemetry(logLevel),
  operatorKey: operatorKey === undefined ? undefined : async () => operatorKey,
});
