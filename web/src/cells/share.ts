/** Links that carry code: `sandbox/#code=<percent-encoded Python>`. */

import { make } from "../dom";
import { base } from "../site";
import type { Notices } from "./notices";

const MAX_CHARACTERS = 50_000;
const TOO_LONG = "over the limit of 50,000 characters";

/** The code in a link's fragment, if it has any. Throws if it cannot be opened. */
export function codeIn(hash: string): string | undefined {
  if (!hash.startsWith("#code=")) return undefined;
  let code: string;
  try {
    code = decodeURIComponent(hash.slice("#code=".length));
  } catch {
    throw new Error("This link is damaged, perhaps cut short when it was sent. Ask for it again.");
  }
  if (code.length > MAX_CHARACTERS)
    throw new Error(`This link is too long: its code is ${TOO_LONG}.`);
  if (!code) throw new Error("This link is damaged: it holds no code. Ask for it again.");
  return code.replace(/\r\n?/g, "\n");
}

export async function share(code: string, notices: Notices): Promise<void> {
  if (code.length > MAX_CHARACTERS || !code) {
    notices.show("share", `No link was made: the code is ${code ? TOO_LONG : "empty"}.`);
    return;
  }
  // Chat programs leave closing brackets and full stops out of links, so those are encoded too.
  const link = `${base}sandbox/#code=${encodeURIComponent(code).replace(
    /[!'()*.~_]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  )}`;
  const field = Object.assign(make("input", "field"), {
    value: link,
    readOnly: true,
    ariaLabel: "Link to this code",
    onfocus: () => field.select(),
  });
  try {
    await navigator.clipboard.writeText(link);
    notices.show("share", "Link copied. It opens this code in the sandbox. ", field);
  } catch {
    notices.show("share", "Copy this link. It opens this code in the sandbox. ", field);
  }
}
