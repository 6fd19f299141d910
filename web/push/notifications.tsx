import { useQuery } from "@tanstack/preact-query";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../client/client.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { readFailure } from "../data/messages.js";
import { failureOf } from "../data/queries.js";
import { recall, remember } from "../data/storage.js";
import { savedOf } from "../match/page.js";
import { Button, Notice } from "../ui/controls.js";
import { t } from "./messages.js";
import { areNoticesWanted, CHOICE, obstacle, subscribe, unsubscribeAll } from "./subscription.js";

function explain(failure: unknown): string {
  if (!(failure instanceof ApiError)) return t.noPushService;
  return `${t.notYetOn} ${failure.status === 400 ? t.unknownPushService : readFailure(failure)}`;
}

/** The switch for "tell me when it is my turn". After the player's first move it is also offered, once. */
export function Notifications({ view, hasMoved }: { view: MatchView; hasMoved: boolean }): VNode {
  const { player, isSubscribed = false } = savedOf(view);
  const [isOffered, setIsOffered] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const hindrance = obstacle();
  const isWanted = areNoticesWanted();
  const subscription = useQuery({
    queryKey: ["subscription", view.id, player, isWanted],
    queryFn: () => subscribe(view),
    enabled: isWanted,
    staleTime: Infinity,
  });
  const failure = failureOf(subscription);
  // The switch shows what is so, and not what was asked for.
  const isOn = isWanted && !failure && (subscription.isSuccess || isSubscribed);

  useEffect(() => {
    if (!failure || failure.isTransient) return;
    setRefusal(explain(failure));
    if (!(failure instanceof ApiError) || failure.status === 400) remember(CHOICE, "off");
  }, [failure]);

  useEffect(() => {
    if (!hasMoved || recall(CHOICE)) return;
    setIsOffered(true);
    remember(CHOICE, "off");
  }, [hasMoved]);

  async function turn(on: boolean): Promise<void> {
    setIsOffered(false);
    const isAllowed = on && (await Notification.requestPermission()) === "granted";
    setRefusal(on && !isAllowed ? t.notAllowed : undefined);
    remember(CHOICE, isAllowed ? "on" : "off");
    if (!on) await unsubscribeAll().catch(() => undefined);
    else if (isWanted) await subscription.refetch();
  }

  function toggle(event: Event): void {
    (event.currentTarget as HTMLInputElement).checked = isOn;
    void turn(!isOn);
  }

  if (hindrance) return <small class="muted centred">{view.status !== "finished" && t.obstacles[hindrance]}</small>;
  if (isOffered)
    return (
      <section class="card stack centred" aria-label={t.title}>
        <p>{t.offer}</p>
        <div class="row">
          <Button look="primary" onPress={() => turn(true)}>
            {t.accept}
          </Button>
          <Button look="quiet" onPress={() => setIsOffered(false)}>
            {t.decline}
          </Button>
        </div>
      </section>
    );
  return (
    <div class="stack centred">
      <label class="check">
        <input type="checkbox" role="switch" checked={isOn} aria-checked={isOn} onClick={toggle} />
        <span>{t.switch}</span>
      </label>
      <Notice text={failure ? explain(failure) : refusal} />
    </div>
  );
}
