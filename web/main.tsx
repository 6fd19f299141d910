import "./ui/base.css";
import { resumeSubscriptions } from "./push/subscription.js";
import { keepTextsLiveWhenTranslated } from "./ui/translatable.js";
import "./ui/controls.css";
import "./ui/figures.css";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Kind } from "../client/types.js";
import { restoreSeats } from "./data/cookie.js";
import { tidyAddress, useClaim } from "./data/link.js";
import { sendKeptActions } from "./data/outbox.js";
import { queryClient } from "./data/queries.js";
import { featureOf, KINDS } from "./features.js";
import { Home } from "./home/home.js";
import { language, nextLanguage, switchLanguage } from "./language.js";
import { common } from "./ui/messages.js";
import { Link } from "./ui/navigation.js";
import { Missing, Placeholder } from "./ui/screen.js";

const HOME_PATHS = ["/", "/index.html", "/play", "/play/"];

function Arriving({ kind, id }: { kind: Kind; id: string }): VNode {
  const { Screen, isMatch } = featureOf(kind);
  const { claim, failure } = useClaim(kind, id, isMatch);
  return claim ? <Screen id={id} claim={claim} /> : <Placeholder kind={kind} failure={failure} />;
}

function Route(): VNode {
  if (HOME_PATHS.includes(location.pathname)) return <Home />;
  const [, play, name, id] = location.pathname.split("/");
  const kind = KINDS.find((known) => play === "play" && known === name);
  if (kind && id) return <Arriving kind={kind} id={id} />;
  const NewScreen = kind && featureOf(kind).NewScreen;
  return NewScreen ? <NewScreen /> : <Missing />;
}

function App(): VNode {
  const [visit, setVisit] = useState(0);
  useEffect(() => addEventListener("popstate", () => setVisit((before) => before + 1)), []);
  return (
    <QueryClientProvider client={queryClient}>
      <header class="masthead">
        <Link to="/" class="brand">
          {common.product}
        </Link>
        <nav class="row">
          <a href="/docs">{common.api}</a>
          <button type="button" class="link" lang={nextLanguage} onClick={switchLanguage}>
            {common.otherLanguage}
          </button>
        </nav>
      </header>
      <main>
        <Route key={visit} />
      </main>
    </QueryClientProvider>
  );
}

document.documentElement.lang = language;
document.querySelector("link[rel=manifest]")?.setAttribute("href", `/manifest.webmanifest?lang=${language}`);
tidyAddress();
addEventListener("popstate", tidyAddress);
for (const event of ["online", "focus"]) addEventListener(event, sendKeptActions);
keepTextsLiveWhenTranslated();
void restoreSeats().then(() => {
  sendKeptActions();
  // Wherever the visit begins, since it may follow a rematch, or a change of language.
  void resumeSubscriptions();
  render(<App />, document.getElementById("app") ?? document.body);
});
