import "./noel.css";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { PageFeature } from "../feature.js";
import { t } from "./messages.js";
import { NewNoel } from "./new-session.js";
import { NoelSession } from "./session.js";
import { entryOf, isFinal } from "./standing.js";

export const noel: PageFeature<NoelView> = {
  title: t.title,
  card: {
    summary: t.summary,
    Art: () => (
      <div class="art velvet" aria-hidden="true">
        {[..."25?1?"].map((digit, i) => (
          <span key={i} class="tile">
            {digit}
          </span>
        ))}
      </div>
    ),
    ways: Object.entries(t.modes).map(([mode, label]) => [`?mode=${mode}`, label]),
  },
  NewScreen: NewNoel,
  Screen: NoelSession,
  isFinal,
  entries: (listed) => listed.map(entryOf),
};
