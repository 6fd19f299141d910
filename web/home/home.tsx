import type { ComponentChildren, VNode } from "preact";
import { t as duel } from "../duel/messages.js";
import { language } from "../language.js";
import { t as marbles } from "../marbles/messages.js";
import { Marbles } from "../marbles/pile.js";
import { matchTexts } from "../match/messages.js";
import { t as noel } from "../noel/messages.js";
import { common } from "../ui/messages.js";
import { Link } from "../ui/navigation.js";
import { Headline } from "../ui/screen.js";
import { Copyable } from "../ui/share.js";
import { OpenLink } from "./open-link.js";
import { YourGames } from "./your-games.js";
import "./home.css";
import { t } from "./messages.js";

interface GameCardProps {
  readonly title: string;
  readonly summary: string;
  /** Each way's label, by what ends its address. */
  readonly ways: Readonly<Record<string, string>>;
  readonly path: string;
  readonly cloth: "felt" | "velvet";
  readonly children: ComponentChildren;
}

const GameCard = ({ title, summary, ways, path, cloth, children }: GameCardProps): VNode => (
  <section class="card game-card">
    <div class={`art ${cloth}`} aria-hidden="true">
      {children}
    </div>
    <div>
      <h2>{title}</h2>
      <p>{summary}</p>
    </div>
    <div class="stack">
      {Object.entries(ways).map(([way, label], i) => (
        <Link key={way} to={path + way} class={`button ${i === 0 ? "primary" : ""}`}>
          {label}
        </Link>
      ))}
    </div>
  </section>
);

const Tiles = ({ digits }: { digits: string }): VNode => (
  <>
    {[...digits].map((digit, i) => (
      <span key={i} class="tile">
        {digit}
      </span>
    ))}
  </>
);

function Games(): VNode {
  const { race: _, ...modes } = noel.modes;
  return (
    <div class="games">
      <GameCard
        title={marbles.title}
        summary={marbles.summary}
        path="/play/marbles?with="
        ways={marbles.opponents}
        cloth="felt"
      >
        <Marbles count={7} />
      </GameCard>
      <GameCard title={noel.title} summary={noel.summary} path="/play/noel?mode=" ways={modes} cloth="velvet">
        <Tiles digits="25?1?" />
      </GameCard>
      <GameCard title={duel.title} summary={t.duel} path="/play/duel?with=" ways={duel.opponents} cloth="velvet">
        <Tiles digits="7" />
        <span class="versus">{matchTexts.versus}</span>
        <Tiles digits="?" />
      </GameCard>
    </div>
  );
}

const Learn = (): VNode => (
  <section class="card stack">
    <h2>{t.learn.title}</h2>
    <p>{t.learn.watch}</p>
    <div class="row start">
      <Link to="/play/noel?mode=race" class="button">
        {noel.modes.race}
      </Link>
      <Link to="/play/benchmarks" class="button">
        {t.learn.benchmark}
      </Link>
      <a href={`/solver.py?lang=${language}`} class="button">
        {t.learn.starter}
      </a>
    </div>
  </section>
);

const Arena = (): VNode => (
  <section class="card stack">
    <h2>{t.arena.title}</h2>
    <p>{t.arena.summary}</p>
    <Copyable
      label={t.arena.copyCommand}
      text={`npx marbles-noel arena --url http://127.0.0.1:8080/v1 --model my-model --server ${location.origin}`}
    />
    <p>{t.arena.mcp}</p>
    <Copyable label={t.arena.copyAddress} text={`${location.origin}/mcp?tools=arena`} />
  </section>
);

export const Home = (): VNode => (
  <div class="column wide">
    <Headline title={t.headline} tab={common.product}>
      {t.lead}
    </Headline>
    <YourGames />
    <OpenLink />
    <Games />
    <div class="pair">
      <Learn />
      <Arena />
    </div>
  </div>
);
