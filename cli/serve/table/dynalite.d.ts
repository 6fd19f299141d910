declare module "dynalite" {
  import type { Server } from "node:http";

  /** Without a path, the table lives in memory. */
  export default function dynalite(options?: { path?: string; createTableMs?: number }): Server;
}
