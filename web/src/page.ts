/** Brings one page's content to life: its cells, and the widgets that it holds. */

import { Notebook } from "./cells/notebook";
import { python } from "./python/python";

/** What a widget's `mount(element, page)` gets. */
export interface Page {
  /** Aborted when the reader leaves. Pages are swapped in place, so tie listeners to it. */
  signal: AbortSignal;
  /**
   * Calls `fwdweb.widgets.<target>(**args)`: JSON in and out, with a top-level Uint8Array as bytes.
   * With `after`, that cell runs first and its variables are passed as `namespace`.
   */
  call<T>(target: string, args?: Record<string, unknown>, after?: HTMLElement): Promise<T>;
}

export function mountPage(name: string, signal: AbortSignal): void {
  const notebook = new Notebook(name, signal);
  const page: Page = {
    signal,
    async call<T>(target: string, args = {}, after?: HTMLElement) {
      const request = { action: "call", target, args };
      if (!after) return unwrap<T>(await python.ask(request, { signal, packs: ["course"] }));
      return unwrap<T>(unwrap(await notebook.cellAt(after).run(request)));
    },
  };
  for (const element of document.querySelectorAll<HTMLElement>("[data-widget]")) {
    import(`./widgets/${element.dataset.widget}/index.ts`).then(
      (widget) => signal.aborted || widget.mount(element, page),
      () => element.prepend("This part could not be downloaded. Reload the page to try again."),
    );
  }
}

function unwrap<T>(reply: { error?: string; value?: unknown }): T {
  if (reply.error) throw new Error(reply.error);
  return reply.value as T;
}
