/** Back, Play and Forward. */

import { control, on } from "./forms";
import type { Stage } from "./stage";

const BEAT_MS = 1100;

/** Returns a function that pauses. `onStep` follows each step that the reader takes by hand. */
export function connectPlayer(root: HTMLElement, stage: Stage, onStep: () => void): () => void {
  const button = control(root, "play");
  let timer: number | undefined;

  function setTimer(next?: number): void {
    clearInterval(timer);
    timer = next;
    button.classList.toggle("explorer-playing", next !== undefined);
    (button.lastElementChild as Element).textContent = next === undefined ? "Play" : "Pause";
  }

  function beat(): void {
    if (stage.isUnderWay) stage.step(1);
    else stage.rewind();
    if (stage.isUnderWay) return;
    setTimer();
    onStep();
  }

  on(root, "click", "play", () => {
    if (timer !== undefined) {
      setTimer();
      return onStep();
    }
    setTimer(setInterval(beat, BEAT_MS));
    beat();
  });
  on(root, "click", "back|next", ({ name }) => {
    setTimer();
    stage.step(name === "next" ? 1 : -1);
    onStep();
  });
  on(root, "change", "by", ({ value }) => stage.stepBy(value));
  return () => setTimer();
}
