import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { toClue } from "../../core/noel/answer.js";
import { CodeSieve } from "../../core/noel/candidates.js";
import { shrinkBox } from "../../core/noel/kernel/box.js";
import { Rule } from "../../core/noel/kernel/kernel.js";
import { scalarKernel } from "../../core/noel/kernel/scalar.js";
import { loadSimdKernel } from "../../core/noel/kernel/simd-kernel.js";
import { ONE_BIT, weights } from "../../core/noel/kernel/weights.js";
import { anyHistory, anySize } from "../support/arbitraries.js";
import { sized, someOf } from "../support/depth.js";

const simdKernel = loadSimdKernel();

function expectAgreement(size, turns, scoring) {
  const candidates = new CodeSieve(size, turns.map(toClue)).list();
  const leaders = (kernel) =>
    kernel(candidates, shrinkBox(candidates, size), scoring).sort((a, b) => a.guess - b.guess);
  const expected = leaders(scalarKernel);
  expect(expected.length).toBeGreaterThan(0);
  expect(JSON.stringify(leaders(simdKernel))).toBe(JSON.stringify(expected));
}

test.each(Object.entries(Rule))("both paths give the same leaders and scores by %s", (_, rule) => {
  const unit = rule === Rule.entropy ? ONE_BIT : 1;
  const scorings = fc.record({
    rule: fc.constant(rule),
    winBonus: fc.constantFrom(1, 3 * unit),
    margin: fc.constantFrom(0, 0, 4 * unit),
  });
  fc.assert(
    fc.property(anyHistory(anySize(120_000, 27), 4), scorings, ({ size, turns }, scoring) =>
      expectAgreement(size, turns, scoring),
    ),
    { numRuns: sized(60, 250) },
  );
});

test("both paths give every guess the same score on the reference position", () => {
  expectAgreement({ length: 5, base: 10 }, [{ guess: "44455", tooSmall: 2, tooLarge: 2 }], {
    rule: Rule.entropy,
    winBonus: 1,
    margin: 1e16,
  });
});

test.each(
  someOf([[[{ guess: "444555", tooSmall: 1, tooLarge: 4 }]], [[]], [[{ guess: "012789", tooSmall: 3, tooLarge: 3 }]]]),
)("both paths agree at 6 × 10 after %j", (turns) => {
  for (const rule of Object.values(Rule))
    expectAgreement({ length: 6, base: 10 }, turns, {
      rule,
      winBonus: 1,
      margin: rule === Rule.entropy ? 500 * ONE_BIT : 0,
    });
});

test("weights are n·log2 n, and splits that tie in truth tie exactly", () => {
  const weight = weights(1_000_000);
  for (const n of [1, 2, 3, 97, 12_363, 999_983, 1_000_000])
    expect(weight[n] / ONE_BIT / n).toBeCloseTo(Math.log2(n), 6);
  expect(weight[6]).toBe(2 * weight[3] + 3 * weight[2]);
});

test("without SIMD the solver falls back, and guesses the same", async () => {
  vi.resetModules();
  vi.spyOn(WebAssembly, "validate").mockReturnValue(false);
  const { kernelName } = await import("../../core/noel/kernel/ranking.js");
  const { noel } = await import("../../core/index.js");
  expect(kernelName()).toBe("scalar");
  expect(noel.solve({ length: 5, base: 10, solver: "entropy", seed: "" }, [], { timer: () => 0 }).pending.guess).toBe(
    "44455",
  );
  vi.restoreAllMocks();
});
