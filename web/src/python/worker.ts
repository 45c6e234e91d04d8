/** The worker that holds Python. It has no network: the page hands it every file. */

import type { PyodideAPI } from "pyodide";
import { deferred } from "../deferred";
import { bootAfresh, bootFromImage } from "./boot";
import type { FromWorker, ToWorker } from "./messages";
import { type Files, LIBRARY, mount, unpack } from "./packs";

// importlib.invalidate_caches() would do, but it imports modules that have not arrived.
const NOTICE_NEW_FILES = "import sys; sys.path_importer_cache.clear()";

const startUpFiles = deferred<Files>();
let standardLibrary: Files = [];
let booting: ReturnType<typeof bootAfresh>;
let pyodide: PyodideAPI;
let respond: (request: string, send: unknown, binary: unknown) => string;

/** Start-up sends the packs of AFRESH in images.ts, or an image; and then the runner. */
async function handle(message: ToWorker, post: (message: FromWorker) => void): Promise<string> {
  if ("request" in message) {
    const send = (kind: string, text: string) => post({ kind, text });
    return respond(message.request, send, pyodide.toPy(message.binary));
  }
  if ("image" in message) {
    pyodide = await bootFromImage(message.image);
    return "{}";
  }
  const { pack, bytes } = message;
  const files = await unpack(bytes);
  if (pack === "wasm") {
    booting = bootAfresh(files, startUpFiles.promise);
  } else if (pack === "extensions") {
    startUpFiles.resolve([...standardLibrary, ...files]);
    ({ pyodide } = await booting);
  } else if (!pyodide) {
    standardLibrary = files;
  } else {
    mount(pyodide.FS, files);
    pyodide.runPython(NOTICE_NEW_FILES);
    if (pack === "runner") {
      pyodide.pyimport("sitecustomize").finish();
      const requests = pyodide.pyimport("fwdweb.requests");
      requests.install(`${LIBRARY}/packs.json`);
      respond = requests.respond;
    } else if (!respond) {
      pyodide.runPython("import numpy.random");
      post({ image: (await booting).takeImage() });
    }
  }
  return "{}";
}

self.onmessage = ({ ports: [port] }) => {
  const post = (message: FromWorker) => port.postMessage(message);
  const crash = (error: unknown) => post({ crash: `${error}` });
  port.onmessage = ({ data }) => handle(data, post).then((reply) => post({ reply }), crash);
  self.onerror = crash;
  self.onunhandledrejection = ({ reason }) => pyodide || crash(reason);
};
