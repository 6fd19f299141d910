import { RELEASE } from "../../../contract/release.js";
import { serviceOperations } from "../../../contract/service/routes.js";
import type { Feature } from "../../engine/feature.js";
import { route } from "../../engine/routes/route.js";
import { pollRoute } from "./poll.js";

export const serviceFor = (games: readonly Feature[]): Feature => ({
  name: "service",
  description: "What belongs to no one game.",
  routes: [
    route({
      ...serviceOperations.getHealth,
      async handle({ services }) {
        await services.checkStore?.();
        return { body: { status: "ok", release: RELEASE, benchmarksNeedKey: services.operatorKey !== undefined } };
      },
    }),
    pollRoute(games.map(({ polled }) => polled).filter((polled) => polled !== undefined)),
    route({
      ...serviceOperations.getPushKey,
      async handle({ services }) {
        const { vapidKeys } = await import("../../push/vapid-keys.js");
        return { body: { publicKey: (await vapidKeys(services.table)).publicKey } };
      },
    }),
  ],
});
