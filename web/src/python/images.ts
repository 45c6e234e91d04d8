/**
 * Keeps the image of a started Python, so that Stop and later visits need not start it afresh.
 * It is taken before any cell has run, and is only ever a short cut: losing it costs time alone.
 */

import { base, site } from "../site";

const CACHE = `fwd-image ${base}`;
/** The packs that Python starts from when there is no image, in order. */
export const AFRESH = ["wasm", "python", "extensions", "numpy"];
// An image fits only the files that it was started from, and the engine that ran them.
const files = ["worker", ...AFRESH].map((name) => site.downloads[name].file);
const KEY = new URL(`image?${encodeURIComponent(`${files} ${navigator.userAgent}`)}`, base);

async function read(): Promise<Blob | undefined> {
  return (await caches.match(KEY, { cacheName: CACHE }))?.blob();
}

async function replace(blob?: Blob): Promise<void> {
  await caches.delete(CACHE);
  if (blob) await (await caches.open(CACHE)).put(KEY, new Response(blob));
}

let image = read().catch(() => undefined);

export const savedImage = () => image;

/** With no image, forgets the one that is saved. */
export function saveImage(blob?: Blob): void {
  image = Promise.resolve(blob);
  replace(blob).catch(() => {}); // blocked or full storage: it lasts for this visit
}
