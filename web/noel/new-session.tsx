import type { VNode } from "preact";
import type { Typed } from "../../contract/fields.js";
import { DEFAULT_SIZE } from "../../core/noel/code.js";
import { useCreation } from "../data/creation.js";
import { choosePlayer, saveGame, saveSeat } from "../data/saved.js";
import { StartButton, textOf } from "../ui/forms.js";
import { navigate } from "../ui/navigation.js";
import { Headline } from "../ui/screen.js";
import { CodeField, CodeForm } from "./code-form.js";
import { t } from "./messages.js";
import { SolverChoices } from "./solvers.js";

type Mode = keyof typeof t.modes;

export function NewNoel(): VNode {
  const asked = new URLSearchParams(location.search).get("mode") ?? "";
  const mode = (Object.hasOwn(t.modes, asked) ? asked : "player-guesses") as Mode;
  const creation = useCreation();

  async function race(secret?: string): Promise<string | undefined> {
    const route = "POST /v1/noel/self-play";
    const timing = "cold";
    const lesson = await creation.create(route, { body: { solver: "original", secret, timing } });
    const best = lesson && (await creation.create(route, { body: { solver: "best", secret: lesson.secret, timing } }));
    if (best) saveGame("noel", lesson.id, { rival: best.id });
    return best && `${lesson.id}?against=${best.id}`;
  }

  async function play(secret?: string, solver?: Typed): Promise<string | undefined> {
    const body = mode === "computer-guesses" ? { mode, solver } : { mode: "player-guesses" as const, secret };
    const session = await creation.create("POST /v1/noel", { body });
    if (!session) return undefined;
    const [{ token }] = session.access;
    if (mode === "challenge") saveSeat("noel", session.id, { invitation: token, code: secret });
    else choosePlayer("noel", session.id, token);
    return session.id;
  }

  async function start(secret: string | undefined, data: FormData): Promise<void> {
    const started = await (mode === "race" ? race(secret) : play(secret, textOf(data, "solver")));
    if (started && creation.isOnScreen()) navigate(`/play/noel/${started}`, "replaceState");
  }

  return (
    <CodeForm class="column" size={DEFAULT_SIZE} onSubmit={start}>
      <Headline kicker={t.title} title={t.modes[mode]}>
        {t.leads[mode]}
      </Headline>
      <div class="card stack">
        <p>{t.rule}</p>
        {mode === "computer-guesses" && (
          <SolverChoices label={t.solver} name="solver" type="radio" initial={["best"]} />
        )}
        {(mode === "challenge" || mode === "race") && (
          <CodeField label={t.secret} size={DEFAULT_SIZE} isOptional={mode === "race"} />
        )}
        <StartButton creation={creation} />
      </div>
    </CodeForm>
  );
}
