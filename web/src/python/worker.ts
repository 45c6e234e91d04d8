/** The worker that holds Python. It has no network: the page hands it every file. */

import "./hide-import-scripts";
import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: this file of Pyodide's comes without types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { ZSTDDecoder } from "zstddec";
import { deferred } from "../deferred";
import type { FromWorker, ToWorker } from "./messages";

const LIBRARY = "/lib/python3.14/site-packages";
const zstd = new ZSTDDecoder();
const zstdReady = zstd.init();
let pyodide: PyodideAPI;
let respond: (request: string, send: unknown, binary: unknown) => string;

/** A pack's files, in the format of sitegen/runtime/packs.py. */
function unpack(packed: Uint8Array): [string, Uint8Array<ArrayBuffer>][] {
  const bytes = zstd.decode(packed) as Uint8Array<ArrayBuffer>;
  let end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)));
  return index.map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

function mount(FS: PyodideAPI["FS"], packed: Uint8Array): void {
  const folders = new Set<string>();
  for (const [path, bytes] of unpack(packed)) {
    const folder = `${LIBRARY}/${path}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`${LIBRARY}/${path}`, bytes, { canOwn: true });
  }
}

/** Starts the interpreter, which then waits for the standard library's first pack. */
function boot(wasm: Uint8Array, standardLibrary: Promise<Uint8Array>): Promise<PyodideAPI> {
  const [[, binary]] = unpack(wasm);
  const emptyZip = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
  Object.assign(self, {
    fetch: async (url: URL) =>
      new Response(`${url}`.endsWith(".wasm") ? binary : emptyZip, {
        headers: { "Content-Type": "application/wasm" },
      }),
  });
  return loadPyodide({
    indexURL: "pyodide:/",
    createPyodideModule,
    lockFileContents: { info, packages: {} } as never,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    stdin: () => null,
    fsInit: async (FS) => mount(FS, await standardLibrary),
  });
}

let booting: Promise<PyodideAPI>;
const standardLibrary = deferred<Uint8Array>();

async function handle(message: ToWorker, port: MessagePort): Promise<string> {
  await zstdReady;
  if ("request" in message) {
    const send = (kind: string, text: string) => port.postMessage({ kind, text });
    return respond(message.request, send, pyodide.toPy(message.binary));
  }
  if (message.pack === "wasm") {
    booting = boot(message.bytes, standardLibrary.promise);
  } else if (message.pack === "python") {
    standardLibrary.resolve(message.bytes);
    pyodide = await booting;
  } else {
    mount(pyodide.FS, message.bytes);
    // importlib.invalidate_caches() would do, but it imports modules that have not arrived.
    pyodide.runPython(`import sys; sys.path_importer_cache.clear()\n${AFTER[message.pack] ?? ""}`);
    if (message.pack === "runner") respond = pyodide.pyimport("fwdweb.requests").respond;
  }
  return "{}";
}

const AFTER: Record<string, string> = {
  numpy: "import numpy",
  random: "import numpy.random",
  runner: `import fwdweb.requests; fwdweb.requests.install("${LIBRARY}/packs.json")`,
};

self.onmessage = ({ ports: [port] }) => {
  const reply = (message: FromWorker) => port.postMessage(message);
  port.onmessage = ({ data }) =>
    handle(data, port).then(
      (json) => reply({ reply: json }),
      (error) => reply({ crash: `${error}` }),
    );
  self.onerror = (error) => reply({ crash: `${error}` });
};
