import { tell } from "./dom";
import type { Calls } from "./protocol";

const worker = new Worker("worker.js");
const waiting: ((reply: string) => void)[] = [];
worker.onmessage = ({ data }: MessageEvent<string>) => waiting.shift()?.(data);

/** Whether the engine has lost its text, and answers nothing but "open". */
export let isStopped = false;

/** Calls the engine, after all earlier calls. */
export async function call<M extends keyof Calls>(
  method: M,
  params: Parameters<Calls[M]>[0],
): Promise<ReturnType<Calls[M]>> {
  worker.postMessage([method, JSON.stringify(params)]);
  const text = await new Promise<string>((resolve) => waiting.push(resolve));
  const reply: { result: ReturnType<Calls[M]>; error?: string; isStopped?: true } = JSON.parse(text);
  isStopped = reply.isStopped ?? false;
  if (reply.error) {
    throw new Error(reply.error);
  }
  return reply.result;
}

/** Returns a function that runs a task after a pause: never twice at once, and again if it was asked meanwhile. */
export function latest(pause: number, task: () => Promise<void>): () => void {
  let timer: number | undefined;
  let running = Promise.resolve();
  let isQueued = false;
  const run = () => {
    if (!isQueued) {
      isQueued = true;
      running = running.then(() => {
        isQueued = false;
        return task().catch(tell);
      });
    }
  };
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(run, pause);
  };
}
