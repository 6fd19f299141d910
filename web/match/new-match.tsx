import type { VNode } from "preact";
import type { WithAccess } from "../../client/types.js";
import type { Typed } from "../../contract/fields.js";
import type { MatchView } from "../../contract/match/schemas.js";
import { LONGEST_NAME } from "../../core/match.js";
import type { Creation } from "../data/creation.js";
import { saveSeat } from "../data/saved.js";
import { recall, remember } from "../data/storage.js";
import { formatDuration } from "../language.js";
import { Check, Input, Select, textOf } from "../ui/forms.js";
import { navigate } from "../ui/navigation.js";
import { matchTexts as t } from "./messages.js";
import { kindOf, pathOf } from "./page.js";

/** The field called `name` is the player's own, and starts with the name that they last played under. */
export const NameField = ({ label, name, seat }: { label: string; name: string; seat: number }): VNode => (
  <Input
    label={label}
    name={name}
    defaultValue={name === "name" ? recall("name") : ""}
    placeholder={t.playerName(seat)}
    autocomplete="nickname"
  />
);

/** In a player's words, for a name that the server has refused. */
export const nameError = (refusal?: string): string | undefined => refusal && t.nameRule(LONGEST_NAME);

export function rememberName(data: FormData): void {
  const name = textOf(data, "name");
  if (name) remember("name", name);
}

const TURN_SECONDS = [60, 3600, 86_400, 259_200];

/** The options that any match has. Where a seat has secrets, an invitation that went on working would show them to the host. */
export function MatchOptions({ isByLink, hasSecrets }: { isByLink: boolean; hasSecrets?: true }): VNode {
  const clocks = TURN_SECONDS.map((seconds): [string, string] => [String(seconds), formatDuration(seconds)]);
  return (
    <>
      <Select label={t.clock} name="turnSeconds" options={[["", t.noClock], ...clocks]} />
      <Check label={t.strictClock} name="strictClock" />
      {isByLink && <Check label={t.exclusive} name="exclusive" initial={hasSecrets} />}
    </>
  );
}

export function clockIn(data: FormData): { turnSeconds?: Typed; strictClock?: boolean } {
  const turnSeconds = textOf(data, "turnSeconds");
  return { turnSeconds, strictClock: turnSeconds && data.has("strictClock") };
}

export const openSeatIn = (data: FormData): { open: true; exclusive: boolean } => ({
  open: true,
  exclusive: data.has("exclusive"),
});

/** Keeps a new match's tokens, and goes to it. */
export function enterMatch(view: WithAccess<MatchView> | undefined, data: FormData, creation: Creation): void {
  if (!view) return;
  const kind = kindOf(view);
  rememberName(data);
  const tokensOf = (holder: string): string[] =>
    view.access.filter(({ seat }) => holder in view.players[seat]).map(({ token }) => token);
  const tokens = tokensOf("name");
  const [invitation] = tokensOf("open");
  saveSeat(kind, view.id, {
    tokens,
    player: tokens[0],
    isSharedDevice: tokens.length > 1,
    invitation,
    isSolo: !invitation,
  });
  if (creation.isOnScreen()) navigate(pathOf(kind, view.id), "replaceState");
}
