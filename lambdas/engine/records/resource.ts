import { say } from "../../../contract/messages.js";
import type { LazySchema } from "../../../contract/operation.js";
import { notFound, Problem, type ProblemCode } from "../../../contract/problem.js";
import type { Language, Message } from "../../../core/language.js";
import type { Repository, Stored } from "../../store/repository.js";
import type { Table } from "../../store/table.js";
import { isId } from "../access/tokens.js";
import type { RequestContext, Scope } from "../context.js";

/** All that a view may know of whom it is for. */
export interface Viewer {
  readonly language: Language;
  /** Null for a watcher. */
  readonly seat: number | null;
  readonly watchLink: string;
  /** A time of the server's, as a date in ISO 8601. */
  dateOf(time: number): string;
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

/** What a kind of stored thing, such as a game, says of itself. */
export interface Description<R extends AnyRecord, Reason extends string> {
  /** Its segment in `/play/…`, and its name in a poll. */
  readonly name: string;
  /** Of its view. It needs an `id` in its metadata, which names it in the OpenAPI document. */
  readonly schema: LazySchema;
  /** For every reason that its rules can give. */
  readonly refusals: Readonly<Record<Reason, Refused>>;
  /** Pure. The only way from stored state to a response, and so the one place that hides secrets. */
  view(record: R, viewer: Viewer): object;
  /** Whether its view shows a clock that is running. */
  hasDeadline?(record: R): boolean;
  /** For the OpenAPI document. */
  example(): R;
}

/** All that the engine does with a stored thing. One that needs more, such as a clock, wraps one of these functions. */
export interface Resource<R extends AnyRecord = AnyRecord, Reason extends string = never>
  extends Description<R, Reason> {
  /** Throws a 404 if there is none. */
  read(scope: Scope, id: string): Promise<R>;
  /** Gives what was written, or undefined if another write came first. */
  write(scope: Scope, change: Change<R>): Promise<R | undefined>;
  /** False if there was none. */
  remove(scope: Scope, id: string): Promise<boolean>;
  /** The view, and any figures in it that move on without a new version. */
  show(context: RequestContext, record: R, viewer: Viewer): Promise<{ body: object; progress?: number[] }>;
}

/** A 404 for what the operator has deleted, as against what never was or has expired. */
export class Deleted extends Problem {
  constructor() {
    super("not_found", say("unknownId"));
  }
}

/** A thing that is one item of a repository. */
export const resourceIn = <R extends AnyRecord, Reason extends string>(
  repositoryOf: (table: Table) => Repository<R["state"]>,
  description: Description<R, Reason>,
): Resource<R, Reason> => ({
  ...description,
  async read({ services, now }, id) {
    const repository = repositoryOf(services.table);
    const record = isId(id) && (await repository.find(id, now));
    if (record === "deleted") throw new Deleted();
    if (!record) throw notFound();
    return record as R;
  },
  async write({ services }, { before, after }) {
    const record = before?.version === after.version ? after : { ...after, lag: services.lag?.() || undefined };
    return (await repositoryOf(services.table).write(record, before)) ? record : undefined;
  },
  remove: async ({ services }, id) => isId(id) && repositoryOf(services.table).remove(id),
  show: async (_, record, viewer) => ({ body: description.view(record, viewer) }),
});

export const readIfAny = <R extends AnyRecord>(
  scope: Scope,
  resource: Resource<R>,
  id: string,
): Promise<R | undefined> =>
  resource
    .read(scope, id)
    .catch((error: unknown) =>
      error instanceof Problem && error.code === "not_found" ? undefined : Promise.reject(error),
    );
