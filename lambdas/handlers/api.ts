import type { APIGatewayProxyHandlerV2 } from "aws-lambda";
import { createApp } from "../app.js";
import { FEATURES } from "../features/index.js";
import { assetsIn } from "../site/assets.js";
import { requiredSetting, servicesFromEnvironment } from "./environment.js";
import { fromGateway, toGateway } from "./gateway.js";

const optionalNumber = (name: string): number | undefined =>
  process.env[name] ? Number(process.env[name]) : undefined;

const app = createApp(
  {
    ...servicesFromEnvironment(),
    publicUrl: process.env.PUBLIC_URL ? new URL(process.env.PUBLIC_URL).origin : undefined,
    allowances: { caller: optionalNumber("CALLER_ALLOWANCE"), total: optionalNumber("TOTAL_ALLOWANCE") },
    operatorKey: async () => (await import("./operator-key.js")).operatorKeyIn(requiredSetting("OPERATOR_KEY_ARN")),
  },
  FEATURES,
  assetsIn(new URL("./web/", import.meta.url)),
);

export const handler: APIGatewayProxyHandlerV2 = async (event) => toGateway(await app(fromGateway(event)));
