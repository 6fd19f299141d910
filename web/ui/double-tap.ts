import { useLayoutEffect, useState } from "preact/hooks";

export const DOUBLE_TAP_MS = 450;

let tappedAt = -Infinity;
// `compare` renders some of the page's parts under Node, where nothing is tapped.
globalThis.addEventListener?.("click", () => (tappedAt = performance.now()), { capture: true });

const msLeft = (): number => tappedAt + DOUBLE_TAP_MS - performance.now();

const CONFIRMING_MS = 5000;

/** The tap that is to confirm `button` aims at where it now is. If the page moves meanwhile, that tap hits nothing. */
export function reserveSpotOf(button: Element): void {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const listening = new AbortController();
  function guard(event: MouseEvent): void {
    listening.abort();
    const isOnSpot = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
    if (!isOnSpot || event.composedPath().includes(button)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", guard, { capture: true, signal: listening.signal });
  setTimeout(() => listening.abort(), CONFIRMING_MS);
}

/**
 * Whether a tap now could be the second half of one that was meant for something else. That is so for a moment after
 * a tap, on a control that has just appeared, has just moved to another `place`, or has just stopped being busy.
 */
export function useDoubleTapGuard(isBusy = false, place?: number): boolean {
  const [isGuarded, setIsGuarded] = useState(msLeft() > 0);
  useLayoutEffect(() => {
    setIsGuarded(isBusy || msLeft() > 0);
    const timer = isBusy ? undefined : setTimeout(() => setIsGuarded(false), msLeft());
    return () => clearTimeout(timer);
  }, [isBusy, place]);
  return isBusy || isGuarded;
}
