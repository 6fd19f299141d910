import { statSync } from "node:fs";
import type { HandIn, SourceFile } from "../own-solver/program.js";
import type { ProtocolName } from "../own-solver/protocols.js";
import { reasonOf, UserError } from "../terminal.js";
import { definingGuess, entriesAmong, hasUsualName, programsAmong, stemOf } from "./entries.js";
import { type Files, fileAt, filesUnder, isFolder, topLevelOf } from "./files.js";
import { ownerOf } from "./owners.js";
import { unzip, ZIP, ZipBudget } from "./zip.js";

// Finds who handed in what, in a folder or a zip.

const classBudget = (): ZipBudget => new ZipBudget(500, 50_000);
const handInBudget = (): ZipBudget => new ZipBudget(50, 5000);
/** Of zips within zips, in one hand-in. */
const MOST_DEPTH = 3;

/** One pupil's files, as they were found. */
interface Submission {
  readonly name: string;
  readonly id: string;
  readonly files: Files;
  /** Further names for some of them, which are there to be imported. */
  readonly aliases: Files;
}

/** The files of a folder or a zip. Undefined for any other file, and for a zip that cannot be opened. */
async function contentsOf(item: string, files: Files, budget: ZipBudget): Promise<Files | undefined> {
  if (isFolder(item)) return files;
  return ZIP.test(item) ? unzip(files.get(item) as SourceFile, budget).catch(() => undefined) : undefined;
}

const ownersIn = (files: Files): number =>
  new Set([...topLevelOf(files).keys()].map((item) => ownerOf(item)?.id).filter(Boolean)).size;

/** A file that cannot be read may be a program, and so gets a row that says why it was not played. */
function mayHold(find: (files: Files) => string[], files: Files): boolean {
  try {
    return find(files).length > 0;
  } catch {
    return true;
  }
}

/** Whether the only folder that there is holds a class, and not one pupil's work. */
function isClass(files: Files, protocol: ProtocolName): boolean {
  const items = [...topLevelOf(files)];
  if (ownersIn(files) > 0) return true;
  if (items.some(([item, inside]) => !isFolder(item) && hasUsualName(item) && mayHold(programsAmong, inside)))
    return false;
  const playable = protocol === "function" ? definingGuess : programsAmong;
  const holdsSolver = (inside: Files): boolean =>
    mayHold(playable, inside) || [...inside.keys()].some((name) => ZIP.test(name));
  return items.filter(([, inside]) => holdsSolver(inside)).length > 1;
}

/** Whether a loose file is somebody's work. */
function isHandedIn(item: string, files: Files): boolean {
  if (item === "node_modules/") return false;
  return isFolder(item) || ZIP.test(item) || ownerOf(item) !== undefined || mayHold(programsAmong, files);
}

/** The class that some files hold inside a folder or a zip that stands alone, at any depth. */
async function wrappedClass(files: Files, protocol: ProtocolName, depth = 0): Promise<Files | undefined> {
  const items = [...topLevelOf(files)].filter(([item, inside]) => isHandedIn(item, inside));
  if (items.length !== 1 || ownerOf(items[0][0]) || depth === MOST_DEPTH) return undefined;
  const inner = await contentsOf(...items[0], classBudget());
  if (!inner) return undefined;
  return isClass(inner, protocol) ? inner : wrappedClass(inner, protocol, depth + 1);
}

class Sorting {
  readonly submissions = new Map<string, Submission>();
  readonly passedOver: string[] = [];

  async addAll(files: Files, mayHoldClasses = true): Promise<void> {
    for (const [item, inside] of topLevelOf(files)) {
      if (!isHandedIn(item, inside)) {
        this.passedOver.push(item.replace(/\/$/, ""));
        continue;
      }
      // A platform's download is a class wherever it has been put, such as beside the work of a pupil who was late.
      const inner = mayHoldClasses && !ownerOf(item) ? await contentsOf(item, inside, classBudget()) : undefined;
      if (inner && ownersIn(inner) > 1) await this.addAll(inner, false);
      else this.add(item, inside);
    }
  }

  private add(item: string, inside: Files): void {
    const bare = item.replace(/\/$/, "");
    const owner = ownerOf(bare);
    const id = owner?.id ?? bare;
    const name = owner?.name ?? (isFolder(item) ? bare : stemOf(item));
    const submission = this.submissions.get(id) ?? { name, id, files: new Map(), aliases: new Map() };
    this.submissions.set(id, submission);
    for (const [within, file] of inside) {
      submission.files.set(isFolder(item) ? within : owner?.ownName || item, file);
      if (!isFolder(item) && owner?.unnumbered) submission.aliases.set(owner.unnumbered, file);
    }
  }
}

/** Its files, with each zip as a folder of that name. What cannot be opened is added to `unread`. */
async function unpacked(files: Files, unread: string[], budget = handInBudget(), depth = 0): Promise<Files> {
  const all: Files = new Map();
  for (const [name, file] of files) {
    if (!ZIP.test(name)) {
      if (!isFolder(name)) all.set(name, file);
      continue;
    }
    try {
      if (depth === MOST_DEPTH) throw new Error(`it lies inside ${MOST_DEPTH} other zips`);
      const inner = await unpacked(await unzip(file, budget), unread, budget, depth + 1);
      for (const [within, each] of inner) all.set(`${name}/${within}`, each);
    } catch (error) {
      unread.push(`${name} cannot be unpacked: ${reasonOf(error)}`);
    }
  }
  return all;
}

async function handInOf({ name, id, files: found, aliases }: Submission, protocol: ProtocolName): Promise<HandIn> {
  const unread: string[] = [];
  const files = await unpacked(found, unread);
  const importable = [...aliases].filter(([alias]) => !ZIP.test(alias));
  const handIn = { isHandIn: true, name, otherNames: [id], files: new Map([...importable, ...files]), unread } as const;
  const failed = (reason: string): HandIn => ({ ...handIn, entries: [], unfit: { status: "failed", reason } });
  try {
    const { entries, unfit } = entriesAmong(files, protocol);
    return unfit && unread.length > 0
      ? { ...failed(`has nothing to run: ${unread[0]}`), unread: unread.slice(1) }
      : { ...handIn, entries, unfit };
  } catch (error) {
    return failed(`cannot be read: ${reasonOf(error)}`);
  }
}

async function filesIn(folder: string): Promise<Files> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory() && !(found && ZIP.test(folder))) throw new UserError(`there is no folder or zip ${folder}`);
  try {
    return found.isDirectory() ? filesUnder(folder) : await unzip(fileAt(folder, "."), classBudget());
  } catch (error) {
    throw new UserError(`cannot read ${folder}: ${reasonOf(error)}`);
  }
}

/** One for each sub-folder, each zip, each loose program, and each pupil of a platform's download. */
export async function handInsOf(
  folder: string,
  protocol: ProtocolName,
): Promise<{ handIns: HandIn[]; passedOver: string[] }> {
  const files = await filesIn(folder);
  const sorting = new Sorting();
  await sorting.addAll((await wrappedClass(files, protocol)) ?? files);
  if (sorting.submissions.size === 0) throw new UserError(`${folder} holds no module, Python file or other program`);
  const handIns: HandIn[] = [];
  for (const submission of sorting.submissions.values()) handIns.push(await handInOf(submission, protocol));
  return { handIns, passedOver: sorting.passedOver };
}
