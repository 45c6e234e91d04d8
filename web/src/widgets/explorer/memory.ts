/** A full explorer's changes can be undone, and the last one is there on the reader's return. */

import { base } from "../../site";
import { read, write } from "../../storage/store";
import { on } from "./forms";
import type { Session } from "./session";
import { PREFIX } from "./sharing";

// Storage is small, and the cells' edits need it too.
const MAX_STORED = 200_000;
const MAX_UNDO = 50;
// Changes this close together, such as a slider's, are undone as one.
const ONE_CHANGE_MS = 400;

export function connectMemory(root: HTMLElement, session: Session): void {
  const key = `fwd.1.network:${location.pathname.slice(base.pathname.length)}`;
  const earlier: string[] = [];
  let lastChange = 0;

  function save(): void {
    if (location.hash.startsWith(PREFIX)) history.replaceState(null, "", location.pathname);
    const tooLarge = session.scene.length > MAX_STORED && "this network is too large to store";
    const problem = tooLarge || write(key, session.scene);
    if (problem) session.say(`Changes last until you leave this page, because ${problem}.`);
  }

  const restore = (scene: string) => session.ask("restore", () => ({ scene }));
  const complain = (error: Error) => session.say(error.message, true);

  session.onChange = (before) => {
    if (Date.now() - lastChange > ONE_CHANGE_MS) earlier.push(before);
    if (earlier.length > MAX_UNDO) earlier.shift();
    lastChange = Date.now();
    save();
  };
  on(root, "click", "undo", () => {
    const scene = earlier.pop();
    lastChange = 0;
    if (scene) restore(scene).then(save, complain);
    else session.say("There is no change to undo.");
  });

  const stored = read(key);
  if (!stored) return;
  earlier.push(location.hash.startsWith(PREFIX) ? stored : session.scene);
  if (!location.hash.startsWith(PREFIX)) restore(stored).catch(complain);
}
