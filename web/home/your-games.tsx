import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { annotate } from "../data/saved.js";
import { featureOf } from "../features.js";
import { Button } from "../ui/controls.js";
import { Link } from "../ui/navigation.js";
import { ReadNotice } from "../ui/screen.js";
import { type Line, linesOf } from "./entries.js";
import { stageOf } from "./hiding.js";
import { useInbox } from "./inbox.js";
import { t } from "./messages.js";

const LISTED_AT_FIRST = 6;

const nameOf = ({ saved, subtitle }: Line): string => `${featureOf(saved.kind).title} ${subtitle}`.trim();

function Item({ entry, place, onRemove }: { entry: Line; place: number; onRemove(): void }): VNode {
  const { kind } = entry.saved;
  const id = entry.opens ?? entry.saved.id;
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
  const { games, results, failure } = useInbox();
  const [showsAll, setShowsAll] = useState(false);
  const [removed, setRemoved] = useState<Line[]>([]);
  const entries = linesOf(games, results);
  const undoable = removed.filter((entry) => !games.some(({ id }) => id === entry.saved.id));
  if (entries.length + undoable.length === 0) return null;
  const shown = entries.filter(({ needsYou }, i) => showsAll || needsYou || i < LISTED_AT_FIRST);

  function remove(entry: Line): void {
    setRemoved([...undoable, entry]);
    const game = entry.newest ?? entry.saved.id;
    annotate(entry.saved, { hidden: { game, stage: results[game] && stageOf(entry) } });
  }

  return (
    <section class="card stack">
      <h2>{t.yourGames}</h2>
      <ReadNotice failure={failure} />
      {shown.length > 0 && (
        <ul class="your-games">
          {shown.map((entry, place) => (
            <Item key={entry.saved.id} entry={entry} place={place} onRemove={() => remove(entry)} />
          ))}
        </ul>
      )}
      <div role="status" class="stack">
        {undoable.map((entry) => (
          <p key={entry.saved.id} class="notice row spread">
            {t.removed(nameOf(entry))}
            <Button onPress={() => annotate(entry.saved, { hidden: undefined })}>{t.undo}</Button>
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
