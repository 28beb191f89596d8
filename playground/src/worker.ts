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

const started = start();

self.onmessage = async ({ data: [method, params] }: MessageEvent<[string, string]>) => {
  try {
    await started;
    postMessage(holly(method, params));
  } catch (cause) {
    postMessage(JSON.stringify({ error: `holly has stopped, so reload the page: ${cause}` }));
  }
};
