import { randomKey } from "../../client/client.js";
import { UserError } from "../terminal.js";
import { codesOf, hasOneAttempt } from "./attempts.js";
import type { ModelReply } from "./completion.js";
import type { Endpoint } from "./endpoint.js";
import { digestOf, type Settings } from "./entries.js";
import { guessIn, guessInAnswer } from "./guess.js";
import { type Ask, type ChatMessage, modelAt, PromptRefused } from "./model.js";
import { AFTER_CUT_OFF, askAgain, askWhich, BUILT_IN_TEMPLATE, fill, type History, historyLines } from "./prompt.js";
import type { Referee } from "./referee.js";
import type { Place, Reply, RunFile } from "./run-file.js";

/** Of thinking that is shown to the model again. Its conclusion is at the end. */
const THINKING_SHOWN = 4000;

/** A model as a player: what it is asked, and the record of what it says. */
export class Agent {
  private readonly ask: Ask;
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(
    private readonly endpoint: Endpoint,
    private readonly settings: Settings,
    private readonly run: Referee["run"],
    private readonly file: RunFile,
  ) {
    this.ask = modelAt(endpoint);
  }

  /** Adds a reply to the file. It throws `PromptRefused` only if the endpoint may well take other prompts. */
  async replyTo(place: Place, game: History, stop: AbortSignal): Promise<Reply> {
    const asking = this.exchange(place, game, stop);
    this.underWay.add(asking);
    try {
      return await asking.finally(() => this.underWay.delete(asking));
    } catch (error) {
      if (error instanceof PromptRefused) await this.checkEndpoint(error, stop);
      throw error;
    }
  }

  /** A refusal may come from the settings or the account, and then a prompt that once succeeded is refused too. */
  private async checkEndpoint(refusal: PromptRefused, stop: AbortSignal): Promise<void> {
    if (!this.file.hasReplies) await Promise.allSettled(this.underWay);
    const [proven] = this.file.replies();
    if (!proven && refusal.isFiltered) return;
    if (!proven) throw new UserError(refusal.message);
    stop.throwIfAborted();
    await this.ask(
      [...this.opening({ given: [], turns: [] }), { role: "user", content: proven.words().prompt }],
      stop,
    ).catch((error: unknown) => {
      throw error instanceof PromptRefused
        ? new UserError(
            `${error.message} It also refuses a prompt that it took before, so the fault lies with the endpoint or the account.`,
          )
        : error;
    });
  }

  private opening(game: History): ChatMessage[] {
    const { system } = this.settings;
    return system ? [{ role: "system", content: fill(system, this.run, game) }] : [];
  }

  /** `askedAbout` are the replies to this turn that the model has been asked about, if any. */
  private guessOf(reply: ModelReply, askedAbout: readonly Reply[], { given, turns }: History): string | undefined {
    const { run } = this;
    if (reply.isCutOff) return undefined;
    if (askedAbout.length === 0) return guessIn(reply, run);
    const earlier = [...given, ...turns].map(({ guess }) => guess);
    const code = guessInAnswer(reply, run, earlier);
    const isNew = code !== undefined && hasOneAttempt(run) && !codesOf(askedAbout[0], run).includes(code);
    return isNew ? undefined : code;
  }

  /** The prompt is made afresh from the referee's record, so that a resumed game goes on as if it had never stopped. */
  private async exchange(place: Place, game: History, stop: AbortSignal): Promise<Reply> {
    const { file, run, endpoint } = this;
    const { prompt: template = BUILT_IN_TEMPLATE, conversation } = this.settings;
    const failures = file.replies(place.game).filter(({ turn }) => turn === place.turn);
    // After a cut-off the turn is asked afresh, since that reply may have filled the context.
    const askedAbout = failures.slice(failures.findLastIndex(({ isCutOff }) => isCutOff) + 1);
    const afresh = [fill(template, run, game), ...(failures.length > 0 ? [AFTER_CUT_OFF] : [])].join("\n\n");
    const question = hasOneAttempt(run) ? askWhich(run) : askAgain(run);
    const prompt = askedAbout.length > 0 ? question : afresh;
    const earlier = (conversation ? file.replies(place.game) : askedAbout).flatMap((each): ChatMessage[] => {
      const said = each.words();
      // A model can choose among the codes of its thinking only if it sees them.
      const thinking = hasOneAttempt(run) && askedAbout.includes(each) ? said.thinking.slice(-THINKING_SHOWN) : "";
      // Some providers refuse an empty message.
      return [
        { role: "user", content: said.prompt },
        { role: "assistant", content: said.text || thinking || "…" },
      ];
    });
    const { calls, ...reply } = await this.ask(
      [...this.opening(game), ...earlier, { role: "user", content: prompt }],
      stop,
    );

    file.add({
      type: "reply",
      ...place,
      id: randomKey(),
      at: new Date().toISOString(),
      history: digestOf(historyLines(game)),
      prompt,
      ...reply,
      text: endpoint.hide([reply.text, ...calls].filter(Boolean).join("\n")),
      thinking: endpoint.hide(reply.thinking),
      servedModel: reply.servedModel && endpoint.hide(reply.servedModel),
      guess: this.guessOf({ ...reply, calls }, askedAbout, game) ?? null,
    });
    return file.replies(place.game).at(-1) as Reply;
  }
}
