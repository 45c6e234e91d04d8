// Usage: node pyodide.mjs SCRIPT FOLDER. Runs a Python script inside Pyodide, in a host folder
// whose course/, if it has one, is on Python's path from the start.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
// The fixed date makes bytecode carry its source's hash, not a time, so that builds repeat.
const env = { PYTHONHASHSEED: "0", SOURCE_DATE_EPOCH: "1700000000", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({
  env: { ...env, PYTHONPATH: "/host/course" },
  async fsInit(FS) {
    FS.mkdir("/host");
    FS.mount(FS.filesystems.NODEFS, { root: folder }, "/host");
  },
});
pyodide.FS.chdir("/host");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
