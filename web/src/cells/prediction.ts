/** "Predict, then run": the reader's guess is judged against the value that the cell computes. */

import { find } from "../dom";
import type { Cell } from "./cell";

export function mountPrediction(cell: Cell): void {
  const form = find<HTMLFormElement>(cell.element.parentElement as HTMLElement, "form");
  const verdict = find(form, ".prediction-verdict");
  form.onsubmit = async (event) => {
    event.preventDefault();
    verdict.textContent = "Working it out…";
    delete verdict.dataset.passed;
    const guess = find<HTMLInputElement>(form, "input").value;
    const { value, error } = await cell.run({ action: "guess", guess });
    const { passed, message } = Object(value);
    verdict.textContent = error
      ? "The cell did not finish, so there is nothing to compare."
      : message;
    verdict.dataset.passed = `${!!passed}`;
  };
}
