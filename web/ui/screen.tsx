import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ApiError } from "../../client/client.js";
import type { Kind } from "../../client/types.js";
import type { Live } from "../data/live.js";
import { actionFailure, readFailure } from "../data/messages.js";
import { Notice } from "./controls.js";
import { common } from "./messages.js";
import { Link, useTitle } from "./navigation.js";

interface HeadlineProps {
  readonly kicker?: string;
  readonly title: string;
  /** For the tab, if not the title. */
  readonly tab?: string;
  /** News that the player must see, wherever they have scrolled to. */
  readonly isOutcome?: boolean;
  readonly children?: ComponentChildren;
}

/** A screen's heading. It is read out when it changes, and takes the focus when the focused control has gone. */
export function Headline({ kicker, title, tab, isOutcome, children }: HeadlineProps): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(tab ?? title);
  useEffect(() => {
    if (title && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    if (isOutcome) scrollTo(0, 0);
  }, [title, isOutcome]);
  return (
    <div class="headline">
      {kicker && <p class="kicker">{kicker}</p>}
      <div aria-live="polite" aria-atomic="true">
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {children && <p class="lead">{children}</p>}
      </div>
    </div>
  );
}

export const Missing = ({ kind }: { kind?: Kind }): VNode => (
  <div class="column centred">
    <Headline title={common.missing.title}>
      {common.missing.cutShort}{" "}
      {kind && (kind === "arena" || kind === "benchmarks" ? common.missing.runExpired : common.missing.gameExpired)}
    </Headline>
    <Link to="/" class="button primary">
      {common.missing.action}
    </Link>
  </div>
);

/** What stands in for a game that has no view to show. */
export function Placeholder({ kind, failure }: { kind: Kind; failure?: ApiError }): VNode {
  if (failure?.status === 404) return <Missing kind={kind} />;
  return (
    <div class="column">
      <Headline title={failure && !failure.isTransient ? common.cannotOpen : common.loading} />
      <Notice text={failure && readFailure(failure)} />
    </div>
  );
}

export const ReadNotice = ({ failure }: { failure?: ApiError }): VNode => (
  <Notice text={failure && readFailure(failure)} />
);

interface SyncNoticeProps {
  readonly game: Pick<Live<unknown>, "delivery" | "failure">;
  readonly action?: "move" | "stop";
  /** Said when nothing is failing. */
  readonly otherwise?: string | false | null;
  /** What else must stay in view. */
  readonly children?: ComponentChildren;
}

/** It stays at the top of the screen, however long the game grows. */
export const SyncNotice = ({ game: { delivery, failure }, action, otherwise, children }: SyncNoticeProps): VNode => (
  <div class="pinned">
    <Notice text={delivery ? actionFailure(delivery, action) : failure ? readFailure(failure) : otherwise} />
    {children}
  </div>
);
