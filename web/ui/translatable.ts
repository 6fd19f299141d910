import { type ComponentChild, Fragment, h, options } from "preact";

// A browser that translates the page swaps each text node for elements of its own, and later updates would then go to a
// node that is no longer there. So each run of text gets an element keyed by that text, which is replaced when it changes.

const WRAPPER = "x-text";
const HOLD_BARE_TEXT = new Set([WRAPPER, "option", "textarea", "title"]);

const isText = (child: ComponentChild): child is string | number =>
  typeof child === "string" || typeof child === "number";

/** Every child keeps its index, by which Preact tells unkeyed siblings apart. */
function wrapRuns(children: ComponentChild[]): ComponentChild[] {
  return children.map((child, at) => {
    if (Array.isArray(child)) return wrapRuns(child);
    if (!isText(child)) return child;
    if (isText(children[at - 1])) return null;
    let text = "";
    for (let i = at; isText(children[i]); i++) text += children[i];
    return text.trim() ? h(WRAPPER, { key: `${at}/${text}` }, text) : text || null;
  });
}

export function keepTextsLiveWhenTranslated(): void {
  const earlierHook = options.vnode;
  options.vnode = (vnode) => {
    const { type, props } = vnode;
    const holdsText = type === Fragment || (typeof type === "string" && !HOLD_BARE_TEXT.has(type));
    if (holdsText && (isText(props.children) || Array.isArray(props.children)))
      props.children = wrapRuns(Array.isArray(props.children) ? props.children : [props.children]);
    earlierHook?.(vnode);
  };
}
