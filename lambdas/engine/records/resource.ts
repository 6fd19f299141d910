import { say } from "../../../contract/messages.js";
import type { LazySchema } from "../../../contract/operation.js";
import type { ProblemCode } from "../../../contract/problem.js";
import type { Language, Message } from "../../../core/language.js";
import type { Repository, Stored } from "../../store/repository.js";
import type { Table } from "../../store/table.js";
import type { RequestContext, Scope } from "../context.js";

/** All that a view may know of whom it is for. */
export interface Viewer {
  readonly language: Language;
  /** Null for a watcher. */
  readonly seat: number | null;
  readonly watchLink: string;
}

/** The API's code for a rule's refusal, and what to tell the caller. */
export interface Refused {
  readonly code: ProblemCode;
  readonly detail: Message;
}

export const GAME_OVER: Refused = { code: "game_over", detail: say("gameOver") };

/** Each reason needs both a code and a text in every language. */
export function refusalsOf<Reason extends string>(
  messages: Record<Language, { readonly refusals: Record<Reason, string> }>,
  codes: Record<NoInfer<Reason>, ProblemCode>,
): Record<Reason, Refused> {
  const refused = (reason: Reason): Refused => ({
    code: codes[reason],
    detail: (language) => messages[language].refusals[reason],
  });
  return Object.fromEntries((Object.keys(codes) as Reason[]).map((reason) => [reason, refused(reason)])) as Record<
    Reason,
    Refused
  >;
}

export type AnyRecord = Stored<object>;

export interface Change<R> {
  /** Absent for a new record. */
  readonly before?: R;
  readonly after: R;
  /** The seat that made it, if one did. */
  readonly by?: number;
}

/** A kind of stored thing, such as a game: where it is kept, how it is shown, and how it refuses. */
export interface Resource<R extends AnyRecord = AnyRecord, Reason extends string = never> {
  /** Its segment in `/play/…`, and its name in a poll. */
  readonly name: string;
  /** Of its view. It needs an `id` in its metadata, which names it in the OpenAPI document. */
  readonly schema: LazySchema;
  /** For every reason that its rules can give. */
  readonly refusals: Readonly<Record<Reason, Refused>>;
  /** Whether a change puts off its expiry. */
  readonly renews?: true;
  /** By default `RECEIPTS_KEPT`. */
  readonly receiptsKept?: number;
  repository(table: Table): Repository<R["state"]>;
  /** Pure. The only way from stored state to a response, and so the one place that hides secrets. */
  view(record: R, viewer: Viewer): object;
  /** The rules, which are repeated with an illegal move. */
  rules?(record: R, language: Language): string[];
  /** Figures in the view that move on without a new version. */
  progress?(record: R): number[];
  /** For what is not simply one item under the path's `id`. */
  find?(context: RequestContext, id: string): Promise<R>;
  /** The state that time alone has brought about, such as a loss on time, if there is one. */
  due?(record: R, scope: Scope): R["state"] | undefined | Promise<R["state"] | undefined>;
  /** Reads the other items that the view needs. */
  gather?(context: RequestContext, record: R): Promise<R>;
  /** The most that `gather` can cost, in points. */
  pointsToGather?(record: R): number;
  /** Whether an action that lost a race from `first` may be decided again on `latest`. By default none may. */
  stillStands?(first: R, latest: R, seat: number): boolean;
  /** Adds to a write whatever must be stored with it or not at all. It may run for a write that then fails. */
  beforeCommit?(scope: Scope, change: Change<R>): Promise<R>;
  /** Told of every write. */
  afterCommit?(scope: Scope, change: Change<R>): Promise<void>;
  /** For the OpenAPI document's examples. */
  example?(): R;
}
