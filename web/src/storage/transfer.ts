/** Saved work as a file, to carry to another device. Importing only ever adds. */

import {
  DONE,
  EDIT,
  type Edit,
  entries,
  fingerprint,
  isEdit,
  read,
  readEdit,
  write,
} from "./store";

const FORMAT = "forward-propagation-work";
const VERSION = 1;
const MAX_BYTES = 20_000_000;

export function exportWork(): string {
  const edits = entries(EDIT).map(([key]) => [key.slice(EDIT.length), readEdit(key)]);
  const done = entries(DONE).map(([key]) => key.slice(DONE.length));
  const work = { format: FORMAT, version: VERSION, edits: Object.fromEntries(edits), done };
  return JSON.stringify(work, null, 1);
}

/** Returns what was imported, in words. Throws, having changed nothing, if it cannot import all. */
export async function importWork(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error("The file is over the limit of 20 MB.");
  const { edits, done } = parse(await file.text());
  const additions = new Map(done.map((task) => [DONE + task, "1"]));
  let beside = 0;
  for (const [name, { original, code, undo }] of edits) {
    const here = readEdit(EDIT + name);
    if (here?.code === code && (!undo || here.undo === undo)) continue;
    // Where both devices have edited a cell, the cell keeps this one's and the other goes beside it.
    const key = EDIT + name + (here ? `~${fingerprint(code + undo)}` : "");
    additions.set(key, JSON.stringify({ original, code, undo }));
    if (here) beside++;
  }

  const fresh = [...additions].filter(([key]) => read(key) === null);
  for (const [key, value] of fresh) {
    const problem = write(key, value);
    if (problem) {
      for (const [key] of fresh) write(key, null);
      throw new Error(`It could not be stored, because ${problem}.`);
    }
  }
  const summary = `Imported ${count(edits.length, "edit")} and ${count(done.length, "solved task")}.`;
  return beside
    ? `${summary} You had edited ${count(beside, "cell")} differently here, so both versions are kept.`
    : summary;
}

const count = (n: number, thing: string) => `${n} ${thing}${n === 1 ? "" : "s"}`;

function parse(text: string): { edits: [string, Edit][]; done: string[] } {
  let work: Record<string, unknown>;
  try {
    work = Object(JSON.parse(text));
  } catch {
    throw new Error("The file is empty, cut off or changed, or is not one that Export made.");
  }
  if (work.format !== FORMAT) throw new Error("The file is not one that Export made.");
  if (Number(work.version) > VERSION) {
    throw new Error("The file comes from a newer release of the course. Reload and try again.");
  }
  const { edits, done } = work;
  const isName = (name: unknown) => typeof name === "string" && /^[^#]*#[^#]+$/.test(name);
  if (
    Number(work.version) !== VERSION ||
    !(Array.isArray(done) && done.every(isName)) ||
    !(edits && typeof edits === "object" && !Array.isArray(edits)) ||
    !Object.entries(edits).every(([name, edit]) => isName(name) && isEdit(edit))
  ) {
    throw new Error("The file is damaged: its version, edits or progress cannot be read.");
  }
  return { edits: Object.entries(edits), done };
}
