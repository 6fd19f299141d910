import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { handInsOf } from "../../cli/hand-ins/folder.js";
import { hasTools, zipOf } from "../support/hand-ins.js";
import { AWKWARD_NAMES, folderOf, mark, replayed } from "../support/marking.js";
import { LOWEST, MIDDLE } from "../support/moodle-class.js";

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

async function entriesIn(folder) {
  const { handIns } = await handInsOf(folder, "function");
  return Object.fromEntries(handIns.map(({ name, entries }) => [name, entries.join()]));
}

const CLASSES = {
  "sub-folders": { "Ana/solver.py": LOWEST, "Bo/solver.py": MIDDLE },
  Moodle: { "Ana_7_assignsubmission_file_/solver.py": LOWEST, "Bo_assignsubmission_file_solver.py": MIDDLE },
  Canvas: { "Ana_1001_5001_solver.py": LOWEST, "Bo_LATE_1002_5003_solver.py": MIDDLE },
};
const WRAPPINGS = {
  "as it is": (files) => folderOf(files),
  "in a folder": (files) => folderOf({ ...within("class", files), "notes.txt": "" }),
  "in a folder in a folder": (files) => folderOf(within("download/class", files)),
  "as a zip": (files) => join(folderOf({ "class.zip": zipOf(within("class", files)) }), "class.zip"),
  "as a zip in a folder": (files) => folderOf({ "class.zip": zipOf(files) }),
};

test.each(Object.keys(CLASSES).flatMap((layout) => Object.keys(WRAPPINGS).map((wrapping) => [layout, wrapping])))(
  "a class in the layout of %s, %s, has a hand-in for each pupil",
  async (layout, wrapping) =>
    expect(await entriesIn(WRAPPINGS[wrapping](CLASSES[layout]))).toEqual({ Ana: "solver.py", Bo: "solver.py" }),
);

test.each([
  [
    "loose files in a folder",
    { "class/ana.py": LOWEST, "class/bo.py.txt": MIDDLE },
    { ana: "ana.py", bo: "bo.py.txt" },
  ],
  ["one pupil with two versions", { "Ana/solver.py": LOWEST, "Ana/final.py": MIDDLE }, { Ana: "solver.py,final.py" }],
  ["one pupil with a helper", { "Ana/tp/jeu.py": LOWEST, "Ana/tp/outils.py": "" }, { Ana: "tp/jeu.py" }],
  [
    "a zip for each",
    { "Ana.zip": zipOf({ "a.py": LOWEST }), "Bo.zip": zipOf({ "b.py": LOWEST }) },
    { Ana: "Ana.zip/a.py", Bo: "Bo.zip/b.py" },
  ],
  [
    "a download beside a late pupil",
    { ...within("class", CLASSES.Moodle), "Cy.py": LOWEST },
    { Ana: "solver.py", Bo: "solver.py", Cy: "Cy.py" },
  ],
  [
    "dated names",
    { "tp_2026_12_ana.py": LOWEST, "tp_2026_12_bo.py": LOWEST },
    { tp_2026_12_ana: "tp_2026_12_ana.py", tp_2026_12_bo: "tp_2026_12_bo.py" },
  ],
])("%s", async (_, files, entries) => expect(await entriesIn(folderOf(files))).toEqual(entries));

test("a pupil with an empty folder is missing", async () => {
  const folder = folderOf(CLASSES["sub-folders"]);
  mkdirSync(join(folder, "Cy"));
  expect((await handInsOf(folder, "function")).handIns[2]).toMatchObject({ name: "Cy", unfit: { status: "missing" } });
});

test.runIf(hasTools)(
  "Canvas's two files are one hand-in, even when it has numbered them, and a Moodle group has its name",
  async () => {
    const folder = folderOf({
      "bellana_1001_5001_solver-1.py":
        "from outils import pick\ndef guess(turns, candidates):\n    return pick(candidates)",
      "bellana_1001_5002_outils-1.py": "pick = min",
      "Default group_assignsubmission_file_solver.py": LOWEST,
    });
    const { rows } = await mark(folder, "--protocol function --length 2 --games 9");
    expect(rows).toMatchObject({ bellana: { file: "solver-1.py", rank: "1" }, "Default group": { rank: "1" } });
  },
);

test.runIf(hasTools)(
  "a replay works as pasted, whatever the names, and needs no quoting that shells differ on",
  async () => {
    const folder = folderOf(Object.fromEntries(AWKWARD_NAMES.map((name) => [`${name}/${name}.py`, MIDDLE])));
    const rows = Object.values((await mark(folder, "--protocol function --length 3 --games 3")).rows);
    expect(rows).toHaveLength(AWKWARD_NAMES.length);
    for (const row of rows) {
      expect(row.replay.replace(/"[^"$`\\%!&]*"/g, "")).toMatch(/^[\w./ -]+$/);
      expect((await replayed(row)).stdout).toContain(`Found: ${row.secret}`);
    }
  },
);
