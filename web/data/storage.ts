import { useLayoutEffect, useReducer } from "preact/hooks";

/** Stands in where the browser refuses storage. */
const inMemory = new Map<string, string>();
const listeners = new Set<() => void>();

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

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
  announceChange();
}

export function storedKeys(): string[] {
  try {
    return [...new Set([...Object.keys(localStorage), ...inMemory.keys()])];
  } catch {
    return [...inMemory.keys()];
  }
}
