import { useLayoutEffect, useReducer } from "preact/hooks";

/** Stands in where the browser refuses storage. Such a browser refuses sessionStorage too, but keeps the tab's history. */
const inMemory = new Map<string, string>(globalThis.history?.state?.inMemory);

function keepInHistory(): void {
  if (inMemory.size > 0 || history.state?.inMemory)
    history.replaceState({ ...history.state, inMemory: [...inMemory] }, "");
}

globalThis.addEventListener?.("popstate", keepInHistory);

export const isOnlyInTab = (key: string): boolean => inMemory.has(key);

export const listeners = new Set<() => void>();

export function announceChange(): void {
  for (const listener of listeners) listener();
}

globalThis.addEventListener?.("storage", announceChange);

/** Draws a component again when this tab or another changes what the browser holds. */
export function useStorage(): void {
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  useLayoutEffect(() => {
    listeners.add(redraw);
    return () => void listeners.delete(redraw);
  }, []);
}

export function recall(key: string): string | undefined {
  try {
    return inMemory.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. */
export function remember(key: string, value: string | undefined): void {
  if (value === recall(key)) return;
  inMemory.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    if (value !== undefined) inMemory.set(key, value);
  }
  keepInHistory();
  announceChange();
}

export function storedKeys(): string[] {
  try {
    return [...new Set([...Object.keys(localStorage), ...inMemory.keys()])];
  } catch {
    return [...inMemory.keys()];
  }
}
