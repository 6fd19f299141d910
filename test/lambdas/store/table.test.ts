import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { localTable } from "../../../cli/serve/wiring.js";
import { IS_NEW, keyAttributes } from "../../../lambdas/store/table.js";
import { hang, startProxy, THROTTLED } from "../../support/proxy.js";

test.concurrent.each([
  ["hangs", hang],
  ["throttles at the last moment", () => sleep(1300).then(() => THROTTLED)],
])("when the table %s, no attempt begins after the call has given up", async (_, misbehave) => {
  const proxy = await startProxy("http://127.0.0.1:9");
  let attempts = 0;
  proxy.intercept = () => {
    attempts++;
    return misbehave();
  };
  await expect(localTable(proxy.endpoint).put(keyAttributes({ pk: "a", sk: "b" }), IS_NEW)).rejects.toThrow();
  const atTheReply = attempts;
  await sleep(4000);
  await proxy.close();
  expect(attempts).toBe(atTheReply);
  expect(attempts).toBeGreaterThan(1);
  expect(attempts).toBeLessThanOrEqual(3);
});
