import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { saveGame } from "../data/saved.js";
import type { Entry } from "../feature.js";
import { featureOf } from "../features.js";
import { Button } from "../ui/controls.js";
import { Link } from "../ui/navigation.js";
import { ReadNotice } from "../ui/screen.js";
import { entriesOf } from "./entries.js";
import { useInbox } from "./inbox.js";
import { t } from "./messages.js";

const LISTED_AT_FIRST = 6;

const nameOf = ({ games, subtitle }: Entry): string => `${featureOf(games[0].kind).title} ${subtitle}`.trim();

function setHidden({ games }: Entry, isHidden: boolean): void {
  for (const { kind, id, savedAt } of games) saveGame(kind, id, { isHidden, isSettled: false, savedAt });
}

function Line({ entry, place, onRemove }: { entry: Entry; place: number; onRemove(): void }): VNode {
  const { kind, id } = entry.opens ?? entry.games[0];
  return (
    <li>
      <div class="entry">
        <Link to={`/play/${kind}/${id}`}>
          <span>
            <strong>{featureOf(kind).title}</strong>{" "}
            <span class="muted">
              {entry.subtitle.split(/(\d+–\d+)/).map((part, i) =>
                i % 2 === 1 ? (
                  <span key={i} class="unbroken">
                    {part}
                  </span>
                ) : (
                  part
                ),
              )}
            </span>
          </span>{" "}
          <span class={`badge ${entry.needsYou ? "lit" : ""}`}>{entry.standing}</span>
        </Link>
        <Button look="icon" place={place} label={t.remove(nameOf(entry))} onPress={onRemove}>
          ×
        </Button>
      </div>
      {entry.details}
    </li>
  );
}

export function YourGames(): VNode | null {
  const { games, findings, failure } = useInbox();
  const [showsAll, setShowsAll] = useState(false);
  const [removed, setRemoved] = useState<Entry[]>([]);
  const entries = entriesOf(games, findings);
  const undoable = removed.filter((entry) => !games.some(({ id }) => id === entry.games[0].id));
  if (entries.length + undoable.length === 0) return null;
  const shown = entries.filter(({ needsYou }, i) => showsAll || needsYou || i < LISTED_AT_FIRST);

  function remove(entry: Entry): void {
    setRemoved([...undoable, entry]);
    setHidden(entry, true);
  }

  return (
    <section class="card stack">
      <h2>{t.yourGames}</h2>
      <ReadNotice failure={failure} />
      {shown.length > 0 && (
        <ul class="your-games">
          {shown.map((entry, place) => (
            <Line key={entry.games[0].id} entry={entry} place={place} onRemove={() => remove(entry)} />
          ))}
        </ul>
      )}
      <div role="status" class="stack">
        {undoable.map((entry) => (
          <p key={entry.games[0].id} class="notice row spread">
            {t.removed(nameOf(entry))}
            <Button onPress={() => setHidden(entry, false)}>{t.undo}</Button>
          </p>
        ))}
      </div>
      {entries.length > shown.length && (
        <Button look="quiet" onPress={() => setShowsAll(true)}>
          {t.showAll}
        </Button>
      )}
    </section>
  );
}
