import { expect, onTestFinished, test, vi } from "vitest";
import { tableAt } from "../../../cli/serve/table/endpoint-table.js";
import { IS_ABSENT, keyAttributes } from "../../../lambdas/store/table.js";
import { startProxy, THROTTLED } from "../../support/proxy.js";

test.each([
  ["has time for another attempt", { attemptMs: 60_000, callMs: 180_000 }, 3],
  ["could not end another attempt in time", { attemptMs: 60_000, callMs: 120_000 }, 2],
])("a throttled call that %s", async (_, timeouts, expected) => {
  const proxy = await startProxy("http://127.0.0.1:9");
  let attempts = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 40_000 * attempts);
  onTestFinished(() => proxy.close().then(() => clock.mockRestore()));
  proxy.intercept = () => {
    attempts++;
    return THROTTLED;
  };
  await expect(
    tableAt(proxy.endpoint, timeouts).put(keyAttributes({ pk: "a", sk: "b" }), [IS_ABSENT]),
  ).rejects.toThrow();
  expect(attempts).toBe(expected);
});
