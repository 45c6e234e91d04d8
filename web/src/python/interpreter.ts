/**
 * One running Python, in a worker inside a sandboxed frame.
 *
 * The frame gives the worker an origin of its own, so that code in it cannot open the site's
 * storage or caches, and a content security policy that leaves it no network. Removing the frame
 * ends the worker at once, whatever it is doing, and needs no special headers.
 */

import { deferred } from "../deferred";
import { download } from "./downloads";
import { AFRESH, savedImage, saveImage } from "./images";
import type { FromWorker, Reply, ToWorker } from "./messages";

const FRAME = `<meta http-equiv="Content-Security-Policy"
content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:; connect-src data:">
<script>onmessage = ({ data, ports: [port, faults] }) => {
  onerror = (message) => faults.postMessage({ crash: String(message) });
  worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onerror = (error) => onerror(error.message);
  worker.postMessage(null, [port]);
}</script>`;
// Python caps its own output well below these. Only code that goes round it can reach them.
const MAX_MESSAGES = 10_000;
const MAX_CHARACTERS = 5_000_000;

export type OnOutput = (kind: string, text: string) => void;

export class Interpreter {
  readonly ready: Promise<void>;
  alive = true;
  /** It could not start from the saved image, which is now forgotten: another try will do. */
  badImage = false;
  private fromImage = false;
  private readonly frame = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly ended = deferred<never>();
  private readonly mounted = new Set<string>();
  private receive: (message: FromWorker) => void = () => {};

  constructor() {
    this.ended.promise.catch(() => {});
    this.channel.port1.onmessage = ({ data }) => this.receive(Object(data));
    this.ready = Promise.race([this.start(), this.ended.promise]);
    this.ready.catch((error) => this.end(error));
  }

  has(pack: string): boolean {
    return this.mounted.has(pack);
  }

  async mount(pack: string): Promise<void> {
    await this.send({ pack, bytes: await download(pack) });
    this.mounted.add(pack);
  }

  /** The caller waits for each reply before it sends again. */
  send(message: ToWorker, onOutput?: OnOutput): Promise<Reply> {
    const reply = deferred<string>();
    let [messages, characters] = [MAX_MESSAGES, MAX_CHARACTERS];
    this.receive = (data) => {
      if ("crash" in data) this.crash(data.crash);
      // Once the runner is in, a cell may have run, and nothing from it may be stored.
      else if ("image" in data)
        this.has("runner") ? this.crash("a stray message") : saveImage(data.image);
      else if ("reply" in data) {
        this.receive = () => this.end(new Error("Python spoke out of turn."));
        reply.resolve(data.reply);
      } else {
        characters -= `${data.text}`.length;
        if (--messages < 0 || characters < 0) this.crash("too much output");
        else onOutput?.(`${data.kind}`, `${data.text}`);
      }
    };
    this.channel.port1.postMessage(message);
    return Promise.race([reply.promise.then(JSON.parse), this.ended.promise]);
  }

  end(reason: unknown): void {
    this.alive = false;
    this.channel.port1.close();
    this.frame.remove();
    this.ended.reject(reason);
  }

  private crash(cause: string): void {
    console.warn(cause); // the whole of it, for a maintainer
    this.badImage = this.fromImage && !this.has("runner");
    if (this.badImage) saveImage();
    const detail = `${cause}`.trim().split("\n").at(-1)?.slice(0, 200);
    this.end(
      new Error(
        this.has("runner")
          ? `Python crashed (${detail}) and has been restarted. Your code is safe: change it and run it again.`
          : cannotRun(detail),
      ),
    );
  }

  private async start(): Promise<void> {
    if (typeof WebAssembly !== "object") throw new Error(cannotRun("it has no WebAssembly"));
    const script = download("worker");
    Object.assign(this.frame, { hidden: true, srcdoc: FRAME, title: "Python" });
    this.frame.sandbox.add("allow-scripts");
    const loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve));
    document.body.append(this.frame);
    const faults = new MessageChannel();
    faults.port1.onmessage = ({ data }) => this.crash(data.crash);
    const image = await savedImage();
    this.fromImage = !!image;
    const packs = [...(image ? [] : AFRESH), "runner"];
    packs.forEach(download);
    const [code] = await Promise.all([script, loaded]);
    this.frame.contentWindow?.postMessage(code, "*", [this.channel.port2, faults.port2]);
    if (image) await this.send({ image });
    for (const pack of packs) await this.mount(pack);
  }
}

const cannotRun = (cause?: string) =>
  `This browser could not start Python (${cause}). The lesson is complete without it, outputs ` +
  "included. To run cells, try again or use a current Chrome, Edge or Firefox.";
