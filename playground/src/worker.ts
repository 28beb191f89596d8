// The worker runs the engine, so that no parse or search holds up typing. It answers in order.

declare function importScripts(url: string): void;
declare function holly(method: string, params: string): string;
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

importScripts("wasm_exec.js");

async function start(): Promise<void> {
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch("holly.wasm"), go.importObject);
  void go.run(instance);
}

let started = start();

/** Why the engine has no text. Until it gets one, that is the answer to every call. */
let failure: string | undefined;

function answer(method: string, params: string): string {
  try {
    if (method === "open" || !failure) {
      failure = undefined;
      return holly(method, params);
    }
  } catch (cause) {
    const why = cause instanceof RangeError ? "This is nested too deeply for a browser" : `holly has stopped: ${cause}`;
    failure = `${why}. The next change starts it again, with a new history.`;
    started = start(); // Go cannot go on from the middle of a call
  }
  return JSON.stringify({ error: failure, isStopped: true });
}

let answered = Promise.resolve();

self.onmessage = ({ data: [method, params] }: MessageEvent<[string, string]>) => {
  answered = answered
    .then(() => started)
    .then(() => answer(method, params))
    .catch((cause) => JSON.stringify({ error: `holly cannot be loaded: ${cause}` }))
    .then((reply) => postMessage(reply));
};
