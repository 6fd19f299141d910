import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The quick tests that call the mutated code in their own process. The cheapest come first, since the first failure ends a run. */
const FILES = [
  "test/core/match.test.ts",
  "test/core/noel-rules.test.ts",
  "test/core/session.test.ts",
  "test/core/marbles.test.ts",
  "test/local/clock.test.ts",
  "test/local/database.test.ts",
  "test/lambdas/store/tables.test.ts",
  "test/lambdas/match/spent-invitation.test.ts",
  "test/lambdas/engine/lost-races.test.ts",
  "test/lambdas/features/marbles.test.ts",
  "test/lambdas/features/noel.test.ts",
  "test/lambdas/features/duel.test.ts",
  "test/lambdas/engine/actions.test.ts",
  "test/lambdas/engine/creation.test.ts",
  "test/lambdas/engine/allowances.test.ts",
  "test/lambdas/engine/deletion.test.ts",
  "test/lambdas/http/input.test.ts",
];

const placeOf = ({ moduleId }: TestSpecification): number => FILES.findIndex((file) => moduleId.endsWith(file));

class AsListed extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return files.toSorted((a, b) => placeOf(a) - placeOf(b));
  }
}

export default defineConfig({
  test: {
    include: FILES,
    sequence: { sequencer: AsListed },
    isolate: false,
    setupFiles: ["test/support/setup.ts"],
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 60_000,
  },
});
