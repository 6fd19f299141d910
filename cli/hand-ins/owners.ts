// Learning platforms put the pupil's name before each file or folder of a download.

/** A name, a number unless it is a group's, and the kind of submission. */
const MOODLE = /^(?<id>(?<name>.+?)(?:_\d+)?)_assignsubmission_[a-z]+_?/;
/** A name, the user's number, and the file's. That one is long, which tells it from a date or a version. */
const CANVAS = /^(?<name>.+?)_(?:LATE_)?(?<user>\d+)_\d{3,}_(?=.)/i;

export interface Owner {
  readonly name: string;
  /** It tells two pupils of one name apart. */
  readonly id: string;
  /** The name that the pupil gave the file, if it is one. */
  readonly ownName: string;
  /** Canvas numbers a file that is handed in again, as in `tools-1.py`, which `import tools` must still find. */
  readonly unnumbered?: string;
}

export function ownerOf(fileName: string): Owner | undefined {
  const moodle = MOODLE.exec(fileName);
  if (moodle?.groups)
    return { name: moodle.groups.name, id: moodle.groups.id, ownName: fileName.slice(moodle[0].length) };
  const canvas = CANVAS.exec(fileName);
  if (!canvas?.groups) return undefined;
  const { name, user } = canvas.groups;
  const ownName = fileName.slice(canvas[0].length);
  return { name, id: `${name}_${user}`, ownName, unnumbered: ownName.replace(/-\d+(?=\.\w+$)/, "") };
}
