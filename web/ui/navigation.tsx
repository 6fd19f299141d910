import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useDoubleTapGuard } from "./double-tap.js";
import { common } from "./messages.js";

export function navigate(path: string, how: "pushState" | "replaceState" = "pushState", state: object = {}): void {
  history[how](state, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

interface LinkProps {
  readonly to: string;
  readonly class?: string;
  readonly children: ComponentChildren;
}

export function Link({ to, children, class: className }: LinkProps): VNode {
  const isHeld = useDoubleTapGuard();
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (!isHeld) navigate(to);
  }
  return (
    <a href={to} class={className} aria-disabled={isHeld} onClick={follow}>
      {children}
    </a>
  );
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title === common.product ? title : `${title} · ${common.product}`;
  }, [title]);
}
