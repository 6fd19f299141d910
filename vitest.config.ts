import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

// Time limits only end a hang: no test passes or fails by its speed.
const shared = { testTimeout: 300_000, hookTimeout: 180_000, setupFiles: ["test/support/setup.ts"] };

/** These start processes, or play or send a great deal. */
const SLOW = [
  "test/{cli,examples,faults}/**/*.test.ts",
  "test/core/{benchmark,book,kernel}.test.ts",
  "test/lambdas/{cost,default-allowances,fuzz}.test.ts",
];

/** Files share their modules, since loading the app for each would take as long as the tests. */
const project = (name: string, include: string[], settings: object = {}) => ({
  extends: true as const,
  test: { ...shared, name, include, isolate: false, ...settings },
});

/** These are long, or mostly wait on real clocks, so at the end of a run they would leave the cores idle. */
const WAITING = /simulation|host-bot|local-queue|cli\/notices|run-file|endpoints|screens|duel/;

class WaitingFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isWaiting = ({ moduleId }: TestSpecification): number => Number(WAITING.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isWaiting(b) - isWaiting(a));
  }
}

export default defineConfig({
  test: {
    sequence: { sequencer: WaitingFirst },
    // Built files load as Node loads them, which is also far quicker for the searches.
    server: { deps: { external: [/\/(dist|cdk\.out)\//] } },
    expect: { poll: { timeout: 150_000 } },
    projects: [
      project("quick", ["test/**/*.test.ts"], { exclude: ["test/{web,infra,package,outside}/**", ...SLOW] }),
      project("slow", [...SLOW, "test/web/*.test.ts"]),
      // These load Lambda's bundles, which take over the process's environment and its log.
      project("stack", ["test/infra/*.test.ts"], { isolate: true }),

      project("outside", ["test/outside/*.test.ts"], { isolate: true, testTimeout: 900_000 }),
      project("windows", ["test/outside/windows/*.test.ts"]),
      project("package", ["test/package/*.test.ts"], { hookTimeout: 900_000 }),
    ],
  },
});
