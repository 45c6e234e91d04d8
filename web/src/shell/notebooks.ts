/** A notebook installs fwdlib from the site, so it must name the address that the site is at now. */

import { saveFile } from "../dom";
import { base } from "../site";

export function addressNotebooks(): void {
  addEventListener("click", async (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-address]");
    if (!link?.dataset.address) return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => undefined);
    if (!response?.ok) return location.assign(link.href); // the browser says what went wrong
    const notebook = (await response.text()).replaceAll(link.dataset.address, () => base.href);
    saveFile(link.pathname.split("/").at(-1) ?? "", notebook);
  });
}
