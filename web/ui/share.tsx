import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isStored, type Saved } from "../data/saved.js";
import { Button } from "./controls.js";
import { common } from "./messages.js";
import { QrCode } from "./qr-code.js";

export async function copy(text: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return common.share.copied;
  } catch {
    return common.share.copyByHand;
  }
}

/** Closing the sheet rejects, and is no fault. */
const openShareSheet = (data: ShareData): Promise<void> => navigator.share(data).catch(() => undefined);

/** One link, with its name and whom it is for. */
export function ShareLink({
  about: [title, note],
  link,
  text,
  isTextCopied,
}: {
  about: string[];
  link: string;
  text?: string;
  /** The text is news, and so is shown and copied with the link. */
  isTextCopied?: boolean;
}): VNode {
  const [outcome, setOutcome] = useState("");
  const [showsQr, setShowsQr] = useState(false);
  return (
    <fieldset class="share">
      <legend>{title}</legend>
      <p class="muted">{note}</p>
      {isTextCopied && <p class="notice calm">{text}</p>}
      <input readOnly value={link} aria-label={title} onFocus={(event) => event.currentTarget.select()} />
      <div class="row start">
        {"share" in navigator && (
          <Button onPress={() => openShareSheet({ text, url: link })}>{common.share.share}</Button>
        )}
        <Button onPress={async () => setOutcome(await copy(isTextCopied ? `${text} ${link}` : link))}>
          {common.share.copy}
        </Button>
        <button type="button" class="button" aria-expanded={showsQr} onClick={() => setShowsQr(!showsQr)}>
          {common.share.qr}
        </button>
        <span role="status" class="muted">
          {outcome}
        </span>
      </div>
      {showsQr && <QrCode text={link} />}
    </fieldset>
  );
}

/** A command or an address, with a button that copies it. */
export function Copyable({ text, label }: { text: string; label: string }): VNode {
  const [outcome, setOutcome] = useState("");
  return (
    <>
      <pre class="by-hand command" translate={false}>
        {text}
      </pre>
      <div class="row start">
        <Button onPress={async () => setOutcome(await copy(text))}>{label}</Button>
        <span role="status" class="muted">
          {outcome}
        </span>
      </div>
    </>
  );
}

/** For a seat that this browser cannot store, or that has just been joined in what may be a chat app's browser. */
export function KeepYourLink({ saved, link, isNew }: { saved: Saved; link: string; isNew?: boolean }): VNode | null {
  if (!saved.player || (isStored(saved) && !isNew)) return null;
  return (
    <div class={isStored(saved) ? "card" : "notice"}>
      <ShareLink about={common.share[isStored(saved) ? "joined" : "unstored"]} link={link} />
    </div>
  );
}

interface ShareMessageProps {
  readonly look?: "primary";
  readonly label: string;
  readonly text: string;
  readonly link: string;
  readonly note?: string;
}

/** One tap: the share sheet where there is one, and otherwise the clipboard. */
export function ShareMessage({ label, text, link, note, look }: ShareMessageProps): VNode {
  const [outcome, setOutcome] = useState("");
  const send = async (): Promise<void> =>
    "share" in navigator ? openShareSheet({ text, url: link }) : setOutcome(await copy(`${text} ${link}`));
  return (
    <div class="stack centred">
      <Button look={look} onPress={send}>
        {label}
      </Button>
      {note && <small class="muted">{note}</small>}
      <span role="status" class="muted">
        {outcome === common.share.copyByHand ? `${outcome} ${link}` : outcome}
      </span>
    </div>
  );
}
