/** Changes go to Python one at a time, each applied to the scene that the one before left. */

import type { Page } from "../../page";
import type { Drawing } from "./stage";

export interface Frame extends Drawing {
  scene: string;
  fields: Record<string, string>;
  menus: string;
}

type Args = Record<string, unknown>;

const PATIENCE_MS = 250;

export class Session {
  /** Called after each change by the reader, with the scene as it was. */
  onChange?: (before: string) => void;
  private queue: Promise<unknown> = Promise.resolve();
  private pending = 0;
  private last?: { slot: string };

  constructor(
    private readonly root: HTMLElement,
    private readonly page: Page,
    private readonly onFrame: (frame: Frame) => void,
    private readonly onRefusal: () => void,
  ) {}

  /** Whether the reader has made a change that is not drawn yet. */
  get isBehind(): boolean {
    return this.pending > 0;
  }

  say(message: string, isError = false): void {
    const status = this.root.querySelector(".explorer-status") as HTMLElement;
    status.textContent = message;
    status.classList.toggle("explorer-error", isError);
  }

  /** Call Python once the earlier calls are done. A result that is a frame is drawn. */
  ask<T>(name: string, args: () => Args | undefined): Promise<T | undefined> {
    this.last = undefined;
    this.pending += 1;
    this.root.ariaBusy = "true";
    const result = this.queue.then(() => this.call<T>(name, args()));
    this.queue = result.catch(() => {});
    return result;
  }

  /**
   * Change the scene. While a slider moves, only its latest waiting change is sent. A `draft` is
   * half-typed text: it is drawn if it makes sense, and draws no complaint if not.
   */
  async change(name: string, args: Args, draft = false): Promise<void> {
    const before = this.last;
    const mine = { slot: JSON.stringify([name, args.key, args.layer, args.example]) };
    // Only these overwrite the last of their kind; two changes of size are not the same as one.
    const overwrites = name === "set_value" || name === "set_point";
    if (overwrites && before?.slot === mine.slot) before.slot = "";
    const done = this.ask(name, () => (mine.slot ? { scene: this.scene, ...args } : undefined));
    this.last = mine;
    await done.catch((error: Error) => {
      if (draft) return;
      this.say(error.message, true);
      this.onRefusal();
    });
  }

  get scene(): string {
    return this.root.dataset.scene as string;
  }

  private async call<T>(name: string, args: Args | undefined): Promise<T | undefined> {
    const slow = setTimeout(() => this.say("Waiting for Python…"), PATIENCE_MS);
    let result: T | undefined;
    try {
      if (args) result = await this.page.call<T>(`explorer.${name}`, args);
    } finally {
      clearTimeout(slow);
      this.say("");
      this.pending -= 1;
      if (!this.pending) this.root.ariaBusy = null;
    }
    const frame = result as Frame | undefined;
    if (frame?.scene) {
      this.root.dataset.scene = frame.scene;
      this.onFrame(frame);
      const before = name === "restore" ? undefined : (args?.scene as string | undefined);
      if (before && before !== frame.scene) this.onChange?.(before);
    }
    return result;
  }
}
