/** The messages under a cell's buttons. Each topic has at most one. */

import { make } from "../dom";

export class Notices {
  private readonly shown = new Map<string, HTMLElement>();

  constructor(private readonly element: HTMLElement) {}

  show(topic: string, ...content: (Node | string)[]): void {
    const notice = make("div", `notice notice-${topic}`, ...content);
    // The same words again would be read out again, at every keystroke.
    if (topic !== "share" && this.shown.get(topic)?.textContent === notice.textContent) return;
    this.clear(topic);
    this.shown.set(topic, this.element.appendChild(notice));
  }

  clear(topic: string): void {
    this.shown.get(topic)?.remove();
    this.shown.delete(topic);
  }
}
