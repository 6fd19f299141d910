import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { DOUBLE_TAP_MS, reserveSpotOf, useDoubleTapGuard } from "./double-tap.js";
import { common } from "./messages.js";

interface ButtonProps {
  readonly onPress?: () => unknown;
  readonly look?: "primary" | "quiet" | "take" | "danger" | "icon";
  /** It keeps the keyboard's focus, which a disabled button would drop. */
  readonly isBusy?: boolean;
  /** Its name, if its text is not one. */
  readonly label?: string;
  /** In a list whose lines move up. */
  readonly place?: number;
  readonly onBlur?: () => void;
  readonly children: ComponentChildren;
}

/** Without `onPress`, it submits its form. */
export function Button({ onPress, look, isBusy, label, place, onBlur, children }: ButtonProps): VNode {
  const isHeld = useDoubleTapGuard(isBusy, place);
  return (
    <button
      type={onPress ? "button" : "submit"}
      class={`button ${look ?? ""}`}
      aria-disabled={isHeld}
      aria-label={label}
      onClick={(event) => (isHeld ? event.preventDefault() : onPress?.())}
      onBlur={onBlur}
    >
      {children}
    </button>
  );
}

/** For what cannot be taken back. It needs a line to itself, so that its longer text does not move it. The two taps of a double tap count as one. */
export function ConfirmButton({
  label,
  isBusy,
  onPress,
}: {
  label: string;
  isBusy: boolean;
  onPress(): unknown;
}): VNode {
  const [askedAt, setAskedAt] = useState<number>();
  const text = useRef<HTMLSpanElement>(null);
  function press(): void {
    if (askedAt !== undefined && Date.now() - askedAt > DOUBLE_TAP_MS) {
      setAskedAt(undefined);
      onPress();
      return;
    }
    setAskedAt(askedAt ?? Date.now());
    if (text.current?.parentElement) reserveSpotOf(text.current.parentElement);
  }
  return (
    <Button look={askedAt ? "danger" : "quiet"} isBusy={isBusy} onPress={press} onBlur={() => setAskedAt(undefined)}>
      <span ref={text} aria-live="polite">
        {askedAt ? common.confirm(label) : label}
      </span>
    </Button>
  );
}

/** Always there, so that a screen reader announces what comes into it. */
export const Notice = ({ text }: { text?: string | false | null }): VNode => (
  <div role="alert">{text && <p class="notice">{text}</p>}</div>
);

export const Fold = ({ title, children }: { title: ComponentChildren; children: ComponentChildren }): VNode => (
  <details class="fold">
    <summary>{title}</summary>
    <div class="stack">{children}</div>
  </details>
);

/** The API's rules name its fields in brackets, which a player has no use for. */
export const Rules = ({ rules }: { rules: string[] }): VNode => (
  <ul class="rules">
    {rules.map((rule) => (
      <li key={rule}>{rule.replace(/ \(too\w+\)/g, "")}</li>
    ))}
  </ul>
);

/** It is scrolled to when it appears, if need be. */
export function InView({ children }: { children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), []);
  return <div ref={box}>{children}</div>;
}

interface QuestionProps {
  readonly texts: readonly string[];
  onYes(): unknown;
  onNo(): void;
}

/** Asks before something is done that may be a slip. `texts` are the question, its yes and its no. */
export const Question = ({ texts: [question, yes, no], onYes, onNo }: QuestionProps): VNode => (
  <InView>
    <div class="notice stack">
      <p role="alert">{question}</p>
      <div class="row">
        <Button onPress={onNo}>{no}</Button>
        <Button look="danger" onPress={onYes}>
          {yes}
        </Button>
      </div>
    </div>
  </InView>
);
