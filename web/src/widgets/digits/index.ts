import type { Page } from "../../page";
import { Pad, type Stroke } from "./pad";

type Input = { strokes: Stroke[] } | { sample: number };
type Reading = { picture?: string; digit: string; verdict: string; note: string };

/** The first cell after the heading with this id. */
function cellUnder(id: string): HTMLElement | undefined {
  const heading = document.getElementById(id);
  return [...document.querySelectorAll<HTMLElement>(".cell")].find(
    (cell) => heading && heading.compareDocumentPosition(cell) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
}

export function mount(element: HTMLElement, page: Page): void {
  const part = <T extends Element = HTMLElement>(selector: string) =>
    element.querySelector(selector) as T;
  const flow = part(".digits-flow");
  const own = part<HTMLInputElement>(".digits-source input");
  const samples = [...element.querySelectorAll<HTMLButtonElement>("[data-sample]")];
  const cell = cellUnder(element.dataset.section ?? "");

  let input: Input | undefined = { sample: Number(part('[aria-pressed="true"]').dataset.sample) };
  let changes = 0;
  let busy = false;

  function show({ picture, digit, verdict, note }: Reading): void {
    if (picture) flow.innerHTML = picture;
    flow.classList.toggle("digits-empty", !picture);
    part(".digits-digit").textContent = digit;
    part(".digits-verdict").textContent = verdict;
    part(".digits-note").textContent = note;
  }

  /** One reading at a time. If the input changes meanwhile, only the newest is shown. */
  async function read(): Promise<void> {
    const asked = ++changes;
    if (busy || !input) return;
    busy = true;
    flow.setAttribute("aria-busy", "true");
    const slow = setTimeout(() => input && show({ digit: "…", verdict: "Reading", note: "" }), 400);
    const reading = await page
      .call<Reading>("digits.read", input, own.checked ? cell : undefined)
      .catch((error: Error) => ({ digit: "?", verdict: "Not read", note: error.message }));
    clearTimeout(slow);
    busy = false;
    flow.removeAttribute("aria-busy");
    if (asked === changes) show(reading);
    else if (!page.signal.aborted) await read();
  }

  function choose(next: Input | undefined, pressed?: HTMLButtonElement): void {
    input = next;
    for (const button of samples) button.setAttribute("aria-pressed", String(button === pressed));
    void read();
  }

  const pad = new Pad(part<SVGSVGElement>(".digits-pad svg"), () =>
    choose({ strokes: pad.strokes }),
  );
  for (const button of samples) {
    button.addEventListener("click", () => {
      pad.clear();
      choose({ sample: Number(button.dataset.sample) }, button);
    });
  }
  const clear = part<HTMLButtonElement>(".digits-clear");
  clear.disabled = false;
  clear.addEventListener("click", () => {
    pad.clear();
    choose(undefined);
    show({ digit: "?", verdict: "Draw a digit, or pick one", note: "" });
  });
  own.addEventListener("change", read);

  // When the reader runs their edited function, read the same digit with it.
  if (cell) {
    new MutationObserver(() => {
      if (own.checked && !busy && cell.dataset.state === "done") void read();
    }).observe(cell, { attributeFilter: ["data-state"] });
  }
}
