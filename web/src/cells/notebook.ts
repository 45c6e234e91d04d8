/** A page's cells taken together: their order, their saved edits, and which outputs still hold. */

import { make } from "../dom";
import { python } from "../python/python";
import { savedEdit } from "../storage/list";
import { pair } from "../storage/matching";
import { EDIT, entries, fingerprint, onChangeElsewhere, read, readEdit } from "../storage/store";
import { Cell } from "./cell";
import { loadEditor } from "./editor";
import { mountPrediction } from "./prediction";
import { DRAFT, openLinks, SANDBOX } from "./sandbox";

export class Notebook {
  private readonly cells: Cell[] = [];

  constructor(
    readonly name: string,
    readonly signal: AbortSignal,
  ) {
    // An edit is filed under its cell's original code, so it stays with the cell when cells move.
    const keyOf = (original: string) => {
      const twins = this.cells.filter(({ draft }) => draft.original === original).length;
      return `${EDIT}${name}#${fingerprint(original)}${twins ? `-${twins}` : ""}`;
    };
    for (const element of document.querySelectorAll<HTMLElement>(".cell")) {
      const cell = new Cell(element, this, keyOf);
      this.cells.push(cell);
      cell.sources = this.cells.map(({ draft }) => draft.original);
      if (cell.kind === "predict") mountPrediction(cell);
    }
    this.adoptOlderEdits();
    for (const { draft } of this.cells) draft.load();
    onChangeElsewhere(() => this.reload(), signal);
    if (name === SANDBOX) this.openLinks();
    if (this.cells.length) python.settled.then(loadEditor).catch(() => {});
  }

  cellAt(element: HTMLElement): Cell {
    return this.cells[Number(element.dataset.number) - 1];
  }

  /** What Python needs to run a cell: it and all above it, as the reader has them now. */
  upTo(last: Cell) {
    return this.cells
      .slice(0, last.number)
      .map(({ number, kind, editor }) => ({ number, kind, source: editor.code }));
  }

  /** A cell's code after that of the cells it needs, so that it runs anywhere. */
  standalone(last: Cell): string {
    const needsAreKnown = !this.isOutdated(last);
    const cells = this.feeding(last).filter(
      (cell) => !needsAreKnown || cell === last || last.needs.includes(cell.number),
    );
    return [last.prelude, ...cells.map(({ editor }) => editor.code)].filter(Boolean).join("\n\n");
  }

  refresh(): void {
    for (const cell of this.cells) cell.markOutdated(this.isOutdated(cell));
  }

  private isOutdated(cell: Cell): boolean {
    return this.feeding(cell).some(
      ({ editor, number }) => editor.code !== cell.sources[number - 1],
    );
  }

  /** The cells whose edits may change this one's output. An edit can make any plain cell needed. */
  private feeding(last: Cell): Cell[] {
    return this.cells
      .slice(0, last.number)
      .filter(
        (cell) =>
          cell === last || /plain|predict/.test(cell.kind) || last.needs.includes(cell.number),
      );
  }

  private reload(): void {
    for (const { draft } of this.cells) {
      if (read(draft.key) === null) draft.key = draft.home;
      draft.load();
    }
  }

  /** Edits of cells that the lesson has since changed go to the likeliest cell, or else in a list. */
  private adoptOlderEdits(): void {
    const drafts = this.cells.map(({ draft }) => draft);
    const older = entries(`${EDIT}${this.name}#`)
      .filter(([key]) => !key.startsWith(DRAFT) && !drafts.some(({ home }) => home === key))
      .map(([key]) => ({ key, original: readEdit(key)?.original ?? "" }));
    const vacant = drafts.filter(({ home }) => read(home) === null);
    const adopted = pair(older, vacant);
    for (const [draft, { key }] of adopted) draft.key = key;

    const left = older.filter((edit) => ![...adopted.values()].includes(edit));
    if (!left.length) return;
    const summary = "You have saved edits of cells that have since changed";
    const items = left.map(({ key }) => savedEdit(key, "Your version:"));
    document
      .querySelector(".md-content h1")
      ?.after(make("details", "", make("summary", "", summary), ...items));
  }

  /** A stranger's code could tamper with the interpreter, so none that it may have run is reused. */
  private openLinks(): void {
    let foreign = false;
    const discard = () => {
      if (foreign && python.hasRunCode) python.restart();
    };
    this.signal.addEventListener("abort", discard);
    openLinks(this.cells[0], this.signal, (fromLink) => {
      discard();
      foreign = fromLink;
    });
  }
}
