import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { msUntil } from "../data/api.js";
import { formatDuration } from "../language.js";
import { matchTexts as t } from "./messages.js";

interface ClockProps {
  readonly name: string;
  readonly deadline: string;
  readonly turnSeconds: number;
}

export function Clock({ name, deadline, turnSeconds }: ClockProps): VNode {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.min(turnSeconds, Math.max(0, Math.ceil(msUntil(deadline) / 1000)));
  return (
    <p role="timer" class={`clock ${seconds <= 10 ? "urgent" : ""}`}>
      {t.timeLeft(name, formatDuration(seconds, 2))}
    </p>
  );
}
