/** Changing one number: the selected weight, bias or input, or a selected neuron's bias. */

import { control, fill, on } from "./forms";
import type { Session } from "./session";
import type { Stage } from "./stage";

function editedCell({ picture, selection }: Stage): HTMLElement {
  const keys = [selection.key, `b ${selection.layer} ${selection.unit} 0`];
  return keys.flatMap((key) => picture.all(`[data-key="${key}"][data-value]`))[0];
}

export function showEditor(root: HTMLElement, stage: Stage, isBehind: boolean): void {
  const cell = editedCell(stage);
  const slider = control(root, "slider");
  const isSame = slider.dataset.edits === cell.dataset.key;
  slider.dataset.edits = cell.dataset.key;
  fill(root, "entry", cell.title.split(" = ")[0]);
  if (isSame && isBehind) return;
  const value = Number(cell.dataset.value);
  fill(root, "value", (cell.dataset.value as string).replace(/\.0$/, ""));
  // The range holds still while the slider is in use.
  if (!isSame || Math.abs(value) > Number(slider.max)) {
    const reach = Number.isFinite(value) ? Math.max(3, Math.ceil(Math.abs(value) * 1.25)) : 3;
    [slider.min, slider.max] = [String(-reach), String(reach)];
  }
  slider.value = String(value);
}

export function connectEditor(root: HTMLElement, stage: Stage, session: Session): void {
  const set = (text: string, draft = false) =>
    session.change("set_value", { key: editedCell(stage).dataset.key, text }, draft);

  on(root, "input", "slider", ({ value }) => {
    fill(root, "value", value);
    set(value);
  });
  on(root, "input", "value", ({ value }) => set(value, true));
  on(root, "change", "value", ({ value }) => set(value));
  on(root, "change", "entry", ({ value }) => session.change("find", { text: value }));

  root.addEventListener("click", (event) => {
    const target = event.target as HTMLElement;
    const square = target.closest(".explorer-square")?.getBoundingClientRect();
    if (!square) return;
    session.change("set_point", {
      example: stage.selection.example,
      across: (event.clientX - square.left) / square.width,
      up: (square.bottom - event.clientY) / square.height,
    });
  });
}
