import { constants, deflateRawSync, inflateRawSync } from "node:zlib";
import { checkFormat, itemHeader } from "./format.js";
import { isAtRevision, Repository, type Stored } from "./repository.js";
import { IS_ABSENT, type Item, toAttribute } from "./table.js";

export interface Progress {
  /** The shards whose results are stored. */
  readonly done: readonly number[];
  /** When the work last showed life, in milliseconds since the epoch. */
  readonly touchedAt: number;
}

type Column = Uint8Array | Uint16Array | Uint32Array | Float32Array;

interface Shard {
  readonly games: Uint32Array;
  readonly columns: Record<string, Column>;
}

const SHARD_PREFIX = "shard#";
const COLUMN_TYPES = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f32: Float32Array };
type ColumnType = keyof typeof COLUMN_TYPES;

/** Little-endian, as on every machine that Node and Lambda run this on. */
function columnAttribute(column: Column): Item[string] {
  const [type] = Object.entries(COLUMN_TYPES).filter(([, Type]) => column instanceof Type)[0];
  // Most columns hold few distinct values, and a write is billed by the kilobyte.
  return { M: { [type]: { B: deflateRawSync(column, { level: constants.Z_BEST_SPEED }) } } };
}

function readColumn(attribute: Item[string]): Column {
  const [type, { B }] = Object.entries(attribute.M ?? {})[0];
  return new COLUMN_TYPES[type as ColumnType](new Uint8Array(inflateRawSync(B ?? "")).buffer);
}

const mapValues = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** Work that is done in shards. Its progress lies outside its body, so that workers add to it without conflicting. */
export class ShardedRepository<State extends Progress> extends Repository<State> {
  /** The first result stays: a shard played twice differs only in its times. */
  async writeShard({ id, expiresAt }: Stored<State>, number: number, { games, columns }: Shard): Promise<void> {
    const key = { pk: this.layout.keyOf(id).pk, sk: SHARD_PREFIX + number };
    const results = { games: columnAttribute(games), columns: { M: mapValues(columns, columnAttribute) } };
    await this.table.put({ ...itemHeader(key, expiresAt), ...results }, [IS_ABSENT]);
  }

  async readShards(id: string): Promise<Shard[]> {
    return (await this.table.query(this.layout.keyOf(id).pk, SHARD_PREFIX)).map((item) => {
      checkFormat(item);
      return { games: readColumn(item.games) as Uint32Array, columns: mapValues(item.columns.M ?? {}, readColumn) };
    });
  }

  /** A change that keeps the revision is progress. It is added to the item, so that workers never conflict. */
  override async write(record: Stored<State>, before?: Stored<State>): Promise<boolean> {
    if (record.revision !== before?.revision) return super.write(record);
    const doneShards = record.state.done.filter((shard) => !before.state.done.includes(shard));
    const add = doneShards.length > 0 ? { doneShards } : {};
    // Without its nonce, a late copy of the first write cannot wipe the progress.
    const update = { set: { touchedAt: record.state.touchedAt }, add, remove: "nonce" } as const;
    return this.table.update(this.layout.keyOf(record.id), update, [isAtRevision(record.revision)]);
  }

  /** The only write after the first is the outcome. This scans the table, so the Lambdas never call it. */
  async openIds(): Promise<string[]> {
    const { pk, sk } = this.layout.keyOf("");
    const keys = await this.table.keysWhere([[["sk", "=", sk], ...isAtRevision(1)]]);
    return keys.map((key) => key.pk.slice(pk.length));
  }

  protected override toItem(record: Stored<State>): Item {
    const { done, touchedAt, ...state } = record.state;
    return {
      ...super.toItem({ ...record, state: state as State }),
      touchedAt: toAttribute(touchedAt),
      ...(done.length > 0 && { doneShards: toAttribute(done) }),
    };
  }

  protected override fromItem(id: string, item: Item): Stored<State> {
    const record = super.fromItem(id, item);
    const progress = { done: (item.doneShards?.NS ?? []).map(Number), touchedAt: Number(item.touchedAt.N) };
    return { ...record, state: { ...record.state, ...progress } };
  }
}
