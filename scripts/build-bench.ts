import { bundleLambda, bundleLibrary } from "./bundle.js";

// Bundled as the product is, since a TypeScript loader changes how hot code runs.
await Promise.all([
  bundleLibrary("dist/bench", ["bench/main.ts", "bench/invoke.ts"]),
  bundleLambda("dist/bench/bare", "bench/bare-handler.ts"),
]);
