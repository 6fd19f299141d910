import { useQuery } from "@tanstack/preact-query";
import type { VNode } from "preact";
import { Notice } from "./controls.js";
import { common } from "./messages.js";

export function QrCode({ text }: { text: string }): VNode {
  // The encoder would be a twentieth of a game's page, and few visits need it.
  const { data: code, isError } = useQuery({
    queryKey: ["qr", text],
    queryFn: async () => (await import("uqr")).encode(text, { border: 3 }),
    staleTime: Infinity,
  });
  if (!code) return <Notice text={isError ? common.share.qrNotLoaded : undefined} />;
  const squares = code.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${code.size} ${code.size}`}
      role="img"
      aria-label={common.share.qr}
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}
