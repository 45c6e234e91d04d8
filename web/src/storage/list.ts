/** Shows saved edits outside their cells, to read, copy or delete. */

import { button, make } from "../dom";
import { readEdit, write } from "./store";

export function savedEdit(key: string, title: Node | string): HTMLElement {
  const edit = readEdit(key);
  const versions = [edit?.code, ...(edit?.undo ?? [])].filter(
    (code) => code && code !== edit?.original,
  );
  const listings = versions.map((code = "") =>
    Object.assign(make("pre", "listing", code), { tabIndex: 0 }),
  );
  const remove = button("Delete this edit", () => {
    if (!confirm("Delete this saved edit for good?")) return;
    write(key, null);
    item.remove();
  });
  const item = make("div", "saved-edit", make("p", "", title), ...listings, remove);
  return item;
}
