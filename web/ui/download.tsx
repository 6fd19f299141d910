import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "../../client/client.js";
import { api } from "../data/api.js";
import { requestFailure } from "../data/messages.js";
import { Button, Notice } from "./controls.js";
import { common } from "./messages.js";

interface DownloadProps {
  readonly kind: "arena" | "benchmarks";
  readonly id: string;
  readonly format: "csv" | "ndjson";
}

/** Joins an export's pages into one file. */
export function Download({ kind, id, format }: DownloadProps): VNode {
  const [state, setState] = useState<"idle" | "busy" | ApiError>("idle");
  async function download(): Promise<void> {
    setState("busy");
    try {
      const pages: string[] = [];
      for await (const page of api.download(kind, id, format)) pages.push(page);
      const href = URL.createObjectURL(new Blob(pages));
      Object.assign(document.createElement("a"), {
        href,
        download: `${kind === "arena" ? "arena" : "benchmark"}-${id}.${format}`,
      }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      setState("idle");
    } catch (failure) {
      setState(failure as ApiError);
    }
  }
  return (
    <div>
      <Button onPress={download} isBusy={state === "busy"}>
        {common.download(format.toUpperCase())}
      </Button>
      <Notice text={state instanceof ApiError && `${common.downloadFailed} ${requestFailure(state)}`} />
    </div>
  );
}
