import { defineConfig } from "vitest/config";

// Time limits only end a hang: no test passes or fails by its speed.
const shared = { testTimeout: 180_000, hookTimeout: 180_000, setupFiles: ["test/support/setup.ts"] };

/** These start processes, or play or send a great deal. */
const SLOW = [
  "test/{cli,examples,faults,infra}/**/*.test.ts",
  "test/core/{benchmark,book,kernel}.test.ts",
  "test/lambdas/{cost,default-allowances,fuzz}.test.ts",
];

export default defineConfig({
  test: {
    maxWorkers: 2,
    // Built files load as Node loads them, which is also far quicker for the searches.
    server: { deps: { external: [/\/(dist|cdk\.out)\//] } },
    expect: { poll: { timeout: 150_000 } },
    projects: [
      // Files share their modules, since loading the app for each would take as long as the tests.
      {
        extends: true,
        test: {
          ...shared,
          name: "quick",
          isolate: false,
          include: ["test/**/*.test.ts"],
          exclude: ["test/web", "test/package", "test/outside", ...SLOW],
        },
      },
      { extends: true, test: { ...shared, name: "slow", include: SLOW } },
      { extends: true, test: { ...shared, name: "browser", isolate: false, include: ["test/web/*.test.ts"] } },
      {
        extends: true,
        test: { ...shared, name: "outside", include: ["test/outside/*.test.ts"], testTimeout: 900_000 },
      },
      {
        extends: true,
        test: { ...shared, name: "package", include: ["test/package/*.test.ts"], hookTimeout: 900_000 },
      },
    ],
  },
});
