/** What the page and the worker say to each other. Each message to the worker gets one reply. */

export type ToWorker =
  | { pack: string; bytes: Uint8Array }
  | { image: Blob }
  | { request: string; binary: Record<string, Uint8Array> };

export type FromWorker =
  { kind: string; text: string } | { reply: string } | { image: Blob } | { crash: string };

/** See `respond` in web/python/fwdweb/requests.py. */
export interface Reply {
  need?: string;
  error?: string;
  value?: unknown;
  ran?: number[];
  spent?: boolean;
}
