// Work apart: the page's questions to other instances and to workers. tools/os/web/apart.c is the other side.
import workerScript from "worker.txt";
import { askingFrom } from "./instance";
import { bytesAt, c, compiled, lend, type Pointer, provide } from "./karelc";

declare module "./karelc" {
  interface C {
    apart_take_reply(lane: Pointer, reply: Pointer, size: number, hasStarted: boolean): void;
  }
}

const workerAddress = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const workers = new Map<Pointer, Worker>();

function startWorker(lane: Pointer): Worker {
  const worker = new Worker(workerAddress);
  worker.onmessage = ({ data: reply }: MessageEvent<Uint8Array | null>) => {
    if (reply) lend(reply, (copy) => c.apart_take_reply(lane, copy, reply.length, true));
    else c.apart_take_reply(lane, 0, 0, true);
  };
  worker.onerror = () => c.apart_take_reply(lane, 0, 0, false);
  workers.set(lane, worker);
  return worker;
}

provide({
  page_core_count: () => navigator.hardwareConcurrency,
  page_ask_instance: askingFrom(() => [c, compiled]),
  page_ask_worker(lane, service, question, size) {
    const worker = workers.get(lane) ?? startWorker(lane);
    worker.postMessage([compiled, service, bytesAt(question, size).slice()]);
  },
  page_end_worker(lane) {
    const worker = workers.get(lane);
    if (!worker) return;
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    workers.delete(lane);
  },
});
