/** Everything that the reader has saved, with export and import. */

import { find, make, saveFile } from "../../dom";
import type { Page } from "../../page";
import { tally } from "../../shell/tallies";
import { base, site } from "../../site";
import { savedEdit } from "../../storage/list";
import { EDIT, entries, onChange } from "../../storage/store";
import { exportWork, importWork } from "../../storage/transfer";

export function mount(element: HTMLElement, { signal }: Page): void {
  const [exportButton, importButton] = element.querySelectorAll("button");
  const chooser = find<HTMLInputElement>(element, "input");
  const status = find(element, "[role=status]");
  exportButton.onclick = () => saveFile("forward-propagation-work.json", exportWork());
  importButton.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    status.textContent = await importWork(file).catch(
      (error) => `Nothing was imported. ${error.message}`,
    );
    chooser.value = "";
  };

  const lists = find(element, ".progress-lists");
  const show = () => lists.replaceChildren(...tasks(), ...edits());
  let queued = 0; // an import changes many keys at once
  onChange(() => {
    cancelAnimationFrame(queued);
    queued = requestAnimationFrame(show);
  }, signal);
  show();
}

/** A link to a page by its title, or just its name if the course no longer has it. */
function pageLink(page: string, hash = ""): HTMLElement | string {
  const links = [...document.querySelectorAll<HTMLAnchorElement>(".contents a")];
  const title = links.find(({ href }) => href === base + page)?.firstElementChild?.textContent;
  return title ? Object.assign(make("a", "", title), { href: base + page + hash }) : page;
}

function tasks(): HTMLElement[] {
  const rows = Object.keys(site.tasks).map((page) => {
    const { solved, total } = tally(page);
    const bar = Object.assign(make("progress", ""), {
      max: total,
      value: solved,
      ariaHidden: "true",
    });
    return make("li", "", pageLink(page), bar, make("span", "", `${solved} of ${total}`));
  });
  return [make("h2", "", "Tasks solved"), make("ul", "progress-tasks", ...rows)];
}

function edits(): HTMLElement[] {
  const items = entries(EDIT).map(([key]) => {
    const [page, name] = key.slice(EDIT.length).split("#");
    return savedEdit(key, pageLink(page, name.startsWith("draft=") ? `#${name}` : ""));
  });
  const none = make("p", "", "None yet. Edit any cell, and it is saved as you type.");
  return [make("h2", "", "Saved edits"), ...(items.length ? items : [none])];
}
