// Reads a JSON list of [tex, isDisplay] and writes the list of their HTML.
import { readFileSync } from "node:fs";
import katex from "katex";

const typeset = ([tex, displayMode]) => {
  try {
    return katex.renderToString(tex, { displayMode, strict: "error" });
  } catch (error) {
    console.error(`Bad TeX in ${tex}\n${error.message}`);
    process.exit(1);
  }
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(typeset)));
