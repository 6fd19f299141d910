import { randomUUID } from "node:crypto";
import type { Language } from "../../core/language.js";
import { checkFormat, IS_KNOWN_FORMAT, isExpired, itemHeader, NEVER } from "./format.js";
import { sweep } from "./sweep.js";
import { IS_ABSENT, type Item, type Key, type Table, type Test, toAttribute } from "./table.js";

/** A browser's Web Push subscription, with the language and the site's origin that it asked from. */
export interface Subscription {
  readonly endpoint: string;
  readonly keys: { readonly p256dh: string; readonly auth: string };
  readonly language: Language;
  readonly origin: string;
  /** The latest notice that it has yet to get. */
  readonly owed?: OwedNotice;
}

export interface Notice {
  readonly title: string;
  readonly body: string;
  /** The record that it leads to, if not the one that changed. */
  readonly id?: string;
  /** Its body is to follow the time that the seat has left. */
  readonly isReminder?: true;
}

export interface OwedNotice extends Notice {
  /** The revision that put it on the queue. Absent while it waits for a push service's `Retry-After`. */
  readonly claim?: number;
  /** When to queue it again, in milliseconds since the epoch. */
  readonly until: number;
  /** The attempts so far. */
  readonly rounds: number;
}

export interface SeatLock {
  /** Of the token that acts for the seat. */
  readonly hash: string;
  /** The seat was open when the game began. */
  readonly invited?: true;
  /** An exclusive seat's own randomness, from which its guest's token is derived. */
  readonly salt?: string;
  /** The hash of an exclusive invitation that has been used. */
  readonly spent?: string;
  /** Oldest first. They are kept here so that a move learns of them with no further read. */
  readonly subscriptions?: readonly Subscription[];
  /** The deadline that the seat was last reminded of. */
  readonly remindedOf?: number;
}

/** A game, a job or a run, with all that the request loop keeps beside its state. */
export interface Stored<State> {
  readonly id: string;
  /** Counts accepted changes, from 1. */
  readonly version: number;
  /**
   * Counts every write. It can exceed `version`, since some writes change nothing that callers see. It is 0 before the
   * first.
   */
  readonly revision: number;
  /** In seconds since the epoch. */
  readonly expiresAt: number;
  /** How far a local server's time was behind the date at this version. It tells whether a stop has moved its dates since. */
  readonly lag?: number;
  /** By seat; null for a computer's. */
  readonly seats: readonly (SeatLock | null)[];
  /** Digests of the latest writes, oldest first. */
  readonly receipts: readonly string[];
  readonly state: State;
}

/** The key of a kind of record that has a partition to itself. */
export const keyedBy =
  (prefix: string, sk: string) =>
  (id: string): Key => ({ pk: `${prefix}#${id}`, sk });

export interface Layout<State> {
  keyOf(id: string): Key;
  /** The oldest format whose releases read this state rightly. By default 1. */
  formatOf?(state: State): number;
  /** For states that plain JSON would make too large. */
  readonly codec?: { encode(state: State): unknown; decode(json: unknown): State };
}

export const isAtRevision = (revision: number): Test[] => [["revision", "=", revision], IS_KNOWN_FORMAT];

/** Records of one kind, one item each. */
export class Repository<State> {
  constructor(
    protected readonly table: Table,
    protected readonly layout: Layout<State>,
  ) {}

  /** Undefined if it never was, or has expired by `now`. */
  async find(id: string, now: number): Promise<Stored<State> | "deleted" | undefined> {
    const item = await this.table.get(this.layout.keyOf(id));
    if (item?.deletion) return "deleted";
    return item && !isExpired(item, now) ? this.fromItem(id, item) : undefined;
  }

  async read(id: string, now: number): Promise<Stored<State> | undefined> {
    const found = await this.find(id, now);
    return found === "deleted" ? undefined : found;
  }

  /** Stores a record over the revision before it. False if that is no longer what the table holds. */
  write(record: Stored<State>, _before?: Stored<State>): Promise<boolean> {
    // When a reply is lost the SDK sends the write again. It then finds its own nonce, and succeeds again. Any
    // other write replaces or removes the nonce, so an item that has it is this very one.
    const nonce = randomUUID().slice(0, 8);
    return this.table.put({ ...this.toItem(record), nonce: { S: nonce } }, [
      record.revision === 1 ? IS_ABSENT : isAtRevision(record.revision - 1),
      [["nonce", "=", nonce]],
    ]);
  }

  /**
   * Removes a record and all else in its partition. False if there was nothing. A tombstone with none of its content takes
   * its place, so that no late or repeated write can bring it back. That comes first, so whoever adds an item to the
   * partition too late for the sweep can tell, by looking for the record afterwards.
   */
  async remove(id: string): Promise<boolean> {
    const key = this.layout.keyOf(id);
    const deletion = randomUUID().slice(0, 8);
    const tombstone = { ...itemHeader(key, NEVER), deletion: { S: deletion } };
    const wasThere = await this.table.put(tombstone, [[["revision", "present"]], [["deletion", "=", deletion]]]);
    return (await sweep(this.table, key)) || wasThere;
  }

  /**
   * Call this after adding an item to a record's partition. If the record was deleted meanwhile, it sweeps the
   * partition and gives true.
   */
  async sweepIfRemoved(id: string): Promise<boolean> {
    const key = this.layout.keyOf(id);
    if ((await this.table.get(key))?.revision) return false;
    await sweep(this.table, key);
    return true;
  }

  /** The records whose key begins like that of `idPrefix`. */
  async readAll(idPrefix: string): Promise<Stored<State>[]> {
    const { pk, sk } = this.layout.keyOf(idPrefix);
    return (await this.table.query(pk, sk)).map((item) => this.fromItem(idPrefix + item.sk.S?.slice(sk.length), item));
  }

  protected toItem({ id, version, revision, expiresAt, lag, seats, receipts, state }: Stored<State>): Item {
    return {
      ...itemHeader(this.layout.keyOf(id), expiresAt, this.layout.formatOf?.(state)),
      version: toAttribute(version),
      revision: toAttribute(revision),
      body: { S: JSON.stringify({ lag, seats, receipts, state: this.layout.codec?.encode(state) ?? state }) },
    };
  }

  protected fromItem(id: string, item: Item): Stored<State> {
    checkFormat(item);
    const {
      state,
      ...body
    }: Pick<Stored<State>, "lag" | "seats" | "receipts" | "state"> = JSON.parse(item.body.S ?? "");
    return {
      id,
      version: Number(item.version.N),
      revision: Number(item.revision.N),
      expiresAt: Number(item.expiresAt.N),
      ...body,
      state: this.layout.codec?.decode(state) ?? state,
    };
  }
}
