import type { ComponentChildren, VNode } from "preact";
import { formatNumber } from "../language.js";
import { common } from "./messages.js";

const COLOURS = 6;

export interface Bar {
  readonly label: string;
  readonly value: number;
  readonly text: string;
  readonly interval?: number[] | null;
}

export const percentOf = (value: number, whole: number): string => `${(100 * Math.max(0, value)) / whole}%`;

export const formatInterval = (
  ends: number[] | null,
  format = (end: number): string => formatNumber(end, 2),
): string => (ends ? common.between(format(ends[0]), format(ends[1])) : "–");

interface BarsProps {
  readonly title: string;
  readonly bars: Bar[];
  readonly scale?: number;
  readonly children?: ComponentChildren;
}

/** Bars from zero to `scale`, each with its figure in words and, where it has one, a whisker for its interval. */
export function Bars({ title, bars, scale, children }: BarsProps): VNode {
  const longest = scale ?? Math.max(...bars.flatMap(({ value, interval }) => [value, ...(interval ?? [])]));
  return (
    <figure class="card stack">
      <figcaption>{title}</figcaption>
      {bars.map(({ label, value, text, interval }, i) => (
        <div key={i}>
          <p class="row spread">
            <bdi>{label}</bdi>
            <strong>{text}</strong>
          </p>
          <div class="track">
            <div class={`fill series-${i % COLOURS}`} style={{ width: percentOf(value, longest) }} />
            {interval && (
              <div
                class="whisker"
                style={{ left: percentOf(interval[0], longest), right: percentOf(longest - interval[1], longest) }}
              />
            )}
          </div>
        </div>
      ))}
      {children}
    </figure>
  );
}

/** The first cell of each row is its heading. A wide table scrolls by itself, also from the keyboard. */
export function DataTable({
  label,
  head,
  rows,
}: {
  label: string;
  head: string[];
  rows: (string | number)[][];
}): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      <table class="data">
        <thead>
          <tr>
            {head.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

interface FactsProps {
  readonly title: string;
  readonly facts: [name: string, value: string][];
  readonly children?: ComponentChildren;
}

export const Facts = ({ title, facts, children }: FactsProps): VNode => (
  <section class="card stack">
    <h2>{title}</h2>
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <bdi>{value}</bdi>
          </dd>
        </div>
      ))}
    </dl>
    {children}
  </section>
);
