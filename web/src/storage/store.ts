/**
 * The reader's saved work, in localStorage. Each edit and each solved task has a key of its own,
 * so two tabs never overwrite each other's. docs/maintainers/architecture.md gives the format.
 */

export interface Edit {
  /** The cell's code as the page gave it. */
  original: string;
  code: string;
  /** The reader's other versions, from before each Reset or from another device. Newest last. */
  undo?: string[];
}

export const EDIT = "fwd.1.edit:";
export const DONE = "fwd.1.done:";

// What storage refused, kept for this visit so that it still shows and can be exported.
const unsaved = new Map<string, string | null>();
const changes = new EventTarget();

export function read(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if null. Returns why it was not saved, if it was not. */
export function write(key: string, value: string | null): string | undefined {
  let problem: string | undefined;
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch (error) {
    unsaved.set(key, value);
    const full = (error as Error).name === "QuotaExceededError";
    problem = `this browser's storage is ${full ? "full" : "blocked"}`;
  }
  changes.dispatchEvent(new Event("change"));
  return problem;
}

/** [key, value] for every key that starts with `prefix`. */
export function entries(prefix: string): [string, string][] {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Blocked storage holds nothing; write() is where the reader is told.
  }
  return [...keys].sort().flatMap((key) => {
    const value = key.startsWith(prefix) ? read(key) : null;
    return value === null ? [] : [[key, value]];
  });
}

export function isEdit(value: unknown): value is Edit {
  const { original, code, undo = [] } = Object(value);
  return Array.isArray(undo) && [original, code, ...undo].every((text) => typeof text === "string");
}

/** An edit that holds each of `others` once, leaving out those that it has already. */
export function withVersions(original: string, code: string, others: string[]): Edit {
  const undo = [...new Set(others)].filter((other) => other !== code && other !== original);
  return undo.length ? { original, code, undo } : { original, code };
}

export function readEdit(key: string): Edit | undefined {
  const text = read(key);
  if (text === null) return undefined;
  try {
    const edit = JSON.parse(text);
    if (isEdit(edit)) return edit;
  } catch {
    // Falls through: a damaged record is shown as it is, which is better than hiding it.
  }
  return { original: "", code: text };
}

/** Calls back when another tab has changed something, or this one returns from history. */
export function onChangeElsewhere(listener: () => void, signal: AbortSignal): void {
  addEventListener("storage", listener, { signal });
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
}

export function onChange(listener: () => void, signal: AbortSignal): void {
  changes.addEventListener("change", listener, { signal });
  onChangeElsewhere(listener, signal);
}

/** A short name for a text (32-bit FNV-1a). Stored keys contain it, so it must never change. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
