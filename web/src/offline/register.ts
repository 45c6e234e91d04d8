import { base, site } from "../site";

// The first result comes first: storing the course is 5 MB more, on the same link and processor.
const DELAY_MS = 300;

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
