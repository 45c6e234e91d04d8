/** The menu and search. Material's styles show each when its hidden checkbox is ticked. */

import { find } from "../dom";
import { base } from "../site";

const toggles = () => document.querySelectorAll<HTMLElement>("header [data-toggle]");
const checkbox = (toggle: HTMLElement) =>
  find<HTMLInputElement>(document, `#${toggle.dataset.toggle}`);

export function closePanels(): void {
  for (const box of [...toggles()].map(checkbox)) if (box.checked) box.click();
}

export function mountHeader(): void {
  const query = find<HTMLInputElement>(document, ".md-search__input");
  for (const toggle of toggles()) {
    const box = checkbox(toggle);
    toggle.onclick = () => {
      box.click();
      if (!box.checked) return;
      if (box.id === "__search") query.focus();
      else document.querySelector<HTMLElement>(".contents [aria-current]")?.focus();
    };
    box.addEventListener("change", () => {
      toggle.ariaExpanded = `${box.checked}`;
    });
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || toggle.ariaExpanded !== "true") return;
      closePanels();
      toggle.focus();
    });
  }
  // An open menu covers the page, so focus must not wander behind it.
  addEventListener("focusin", ({ target }) => {
    if ((target as Element).closest?.(".md-content, .foot")) closePanels();
  });

  query.form?.addEventListener("submit", (event) => event.preventDefault());
  // People paste error messages, whose punctuation the search engine would read as commands.
  query.addEventListener("input", () => {
    const words = query.value.replace(/[:^~]|(^|\s)[-+]/g, " ");
    if (words !== query.value) query.value = words;
    query.dispatchEvent(new KeyboardEvent("keyup")); // Material's cue, which a paste does not give
  });
  if (document.activeElement === query) loadSearch();
  else query.addEventListener("focus", loadSearch, { once: true });
}

const firstAddress = location.href;

/** Material's script downloads and indexes the whole course, so it waits until it is wanted. */
function loadSearch(): void {
  const settings = find(document, "#__config");
  const config = JSON.parse(settings.textContent ?? "");
  const search = new URL(config.search, firstAddress);
  settings.textContent = JSON.stringify({ ...config, base, search });
  const template = find<HTMLTemplateElement>(document, "#material");
  const source = find(template.content, "script").getAttribute("src") ?? "";
  const src = new URL(source, firstAddress);
  document.body.append(Object.assign(document.createElement("script"), { src }));
}
