import { keepOffline } from "./offline/register";
import { mountPage } from "./page";
import { python } from "./python/python";
import { mountHeader } from "./shell/header";
import { navigateInPlace } from "./shell/navigation";
import { addressNotebooks } from "./shell/notebooks";
import { showTallies } from "./shell/tallies";
import { mountTheme } from "./shell/theme";

declare global {
  interface Window {
    earlyClicks?: Element[];
  }
  interface Navigator {
    connection?: { saveData?: boolean };
  }
}

mountHeader();
mountTheme();
addressNotebooks();
navigateInPlace((name, signal) => {
  mountPage(name, signal);
  showTallies(signal);
});

const clicked = window.earlyClicks ?? [];
window.earlyClicks = undefined;
for (const target of clicked) target.closest<HTMLElement>("button, .cell-code")?.click();

python.settled.then(keepOffline);
if (!navigator.connection?.saveData) {
  // Only once the text and its fonts are in, so that the runtime never competes with them.
  const warmUp = () => document.fonts.ready.then(() => python.warmUp());
  if (document.readyState === "complete") warmUp();
  else addEventListener("load", warmUp);
}
