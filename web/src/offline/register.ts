import { base, site } from "../site";

// Storing the course takes 4 MB more. The editor, fwdlib and the reader's first runs go before it.
const DELAY_MS = 2000;

/** Stores the whole course for use without a network, where the browser allows it. */
export function keepOffline(): void {
  if (!site.offline) return;
  setTimeout(async () => {
    try {
      await navigator.serviceWorker.register(new URL("sw.js", base));
    } catch {
      // Plain HTTP and blocked storage have no service workers. The site works on, online.
    }
  }, DELAY_MS);
}
