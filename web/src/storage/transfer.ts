/** Saved work as a file, to carry to another device. Importing only ever adds. */

import {
  DONE,
  EDIT,
  type Edit,
  entries,
  isEdit,
  read,
  readEdit,
  withVersions,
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
  let both = 0;
  for (const [name, theirs] of edits) {
    const ours = readEdit(EDIT + name) ?? { original: theirs.original, code: theirs.original };
    const isEdited = ours.code !== ours.original;
    if (isEdited && theirs.code !== ours.code && theirs.code !== theirs.original) both++;
    const others = [...(ours.undo ?? []), ...(theirs.undo ?? []), theirs.code];
    const merged = withVersions(ours.original, isEdited ? ours.code : theirs.code, others);
    additions.set(EDIT + name, JSON.stringify(merged));
  }

  const before = new Map<string, string | null>();
  for (const [key, value] of additions) {
    before.set(key, read(key));
    const problem = write(key, value);
    if (problem) {
      for (const [key, value] of [...before].reverse()) write(key, value);
      throw new Error(`It could not be stored, because ${problem}.`);
    }
  }
  const summary = `Imported ${count(edits.length, "edit")} and ${count(done.length, "solved task")}.`;
  return both
    ? `${summary} You had edited ${count(both, "cell")} differently here, so both versions are kept.`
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
