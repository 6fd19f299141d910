import { useLayoutEffect, useState } from "preact/hooks";

export const DOUBLE_TAP_MS = 450;

let tappedAt = -Infinity;
// `compare` renders some of the page's parts under Node, where nothing is tapped.
globalThis.addEventListener?.("click", () => (tappedAt = performance.now()), { capture: true });

const msLeft = (): number => tappedAt + DOUBLE_TAP_MS - performance.now();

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
