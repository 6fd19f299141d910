import * as z from "zod";

const notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

/** IPython's own lines, such as `%timeit` or `!pip install`. At the margin, no Python statement begins so. */
const MAGIC = /^(?=[%!][%\w])/gm;

/** A notebook's code cells as one Python file. The Python host reads the comments, to say in which cell a line is. */
export function pythonIn(json: Buffer): string {
  const { data } = notebook.safeParse(JSON.parse(new TextDecoder().decode(json)));
  if (!data) throw new Error("the notebook has no list of cells");
  const code = data.cells.filter(({ cell_type }) => cell_type === "code");
  return code.map(({ source }, i) => `# cell ${i + 1}\n${[source].flat().join("").replace(MAGIC, "# ")}\n`).join("");
}
