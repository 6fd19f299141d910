import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, type Given, requestTo } from "../../client/client.js";
import type { ReplyOf, Route } from "../../client/types.js";
import { pauseAfter, verdictOn, withKey } from "./api.js";
import type { Delivery } from "./outbox.js";
import { recall, remember } from "./storage.js";

const ATTEMPTS = 3;

export interface Creation {
  readonly isBusy: boolean;
  readonly delivery?: Delivery;
  /** Gives what was made, or undefined if nothing was, as far as is known. */
  create<R extends Route>(route: R, given: Given<R>): Promise<ReplyOf<R> | undefined>;
  /** False once the player has gone to another screen, which a late reply must not take them from. */
  isOnScreen(): boolean;
}

/** A request keeps its key until it has a verdict, also through a reload, so that a lost reply never makes two games. */
export function useCreation(): Creation {
  const [state, setState] = useState<Pick<Creation, "isBusy" | "delivery">>({ isBusy: false });
  const screen = useRef({ isOpen: true, isSending: false, taps: 0 }).current;
  useEffect(() => () => void Object.assign(screen, { isOpen: false }), [screen]);

  async function create<R extends Route>(route: R, given: Given<R>): Promise<ReplyOf<R> | undefined> {
    if (screen.isSending) return undefined;
    screen.isSending = true;
    const tap = ++screen.taps;
    setState({ isBusy: true });
    const request = withKey(requestTo(route, given), JSON.parse(recall("creation") || "null"));
    remember("creation", JSON.stringify({ ...request, token: undefined }));
    const outcome = await verdictOn(request, async (failure, failures) => {
      if (failure.status === 429) {
        // The wait may be long, so the form is free meanwhile, and a new tap takes this one's place.
        screen.isSending = false;
        setState({ isBusy: false, delivery: { failure, willRetry: true } });
      } else if (failures >= ATTEMPTS) return false;
      await pauseAfter(failure, failures);
      return screen.isOpen && screen.taps === tap;
    });
    if (screen.taps !== tap) return undefined;
    screen.isSending = false;
    if (!(outcome instanceof ApiError && outcome.isTransient)) remember("creation", "");
    if (!(outcome instanceof ApiError)) return outcome;
    setState({ isBusy: false, delivery: { failure: outcome, willRetry: false } });
    return undefined;
  }

  return { ...state, create, isOnScreen: () => screen.isOpen };
}
