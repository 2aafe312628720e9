// A Web Worker's whole script. The page carries it as a text, since from file:// it could not be fetched.
import { type Answerer, newInstance } from "./instance";
import type { Pointer } from "./karelc";

let answer: Answerer | undefined;

self.onmessage = ({ data: [module, service, question] }: MessageEvent<[WebAssembly.Module, Pointer, Uint8Array]>) => {
  answer ??= newInstance(module);
  postMessage(answer(service, question));
};

self.onmessageerror = () => {
  throw new Error("the module did not arrive");
};
