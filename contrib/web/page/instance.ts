// Another instance of the module, which answers questions. tools/os/web/apart.c is the other side.
import startGlue from "glue";
import { bytesAt, type C, copyToC, type Pointer } from "./karelc";

declare module "./karelc" {
  interface C {
    apart_answer(service: Pointer, question: Pointer, size: number): Pointer;
  }
}

/** Null means that the instance has crashed, and must not be asked again. */
export type Answerer = (service: Pointer, question: Uint8Array) => Uint8Array | null;

export function newInstance(module: WebAssembly.Module): Answerer {
  let own: C;
  const page: WebAssembly.ModuleImports = {
    page_languages: () => copyToC("", own),
    page_ask_instance: askingFrom(() => [own, module]),
  };
  const refuse = (): never => {
    throw new Error("only the page may call this");
  };
  const imported = new Proxy(page, { get: (_, name: string) => page[name] ?? refuse });
  // Given its instance at once, the glue starts before it returns.
  void startGlue({
    printErr: () => undefined,
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(module, { ...imports, page: imported });
      own = instance.exports as unknown as C;
      done(instance);
      return instance.exports;
    },
  });
  return (service, question) => {
    try {
      const copy = copyToC(question, own);
      const reply = own.apart_answer(service, copy, question.length);
      const [start, size] = new Uint32Array(own.memory.buffer, reply, 2);
      own.free(copy);
      return bytesAt(start, size, own).slice();
    } catch {
      return null;
    }
  };
}

/** Makes page_ask_instance for an instance that is yet to start. */
export function askingFrom(started: () => [C, WebAssembly.Module]): (...numbers: number[]) => Pointer {
  return (service, start, size, replySize) => {
    const [asker, module] = started();
    let reply: Uint8Array | null = null;
    try {
      reply = newInstance(module)(service, bytesAt(start, size, asker));
    } catch (error) {
      console.warn(error); // The device has no memory for another instance.
    }
    if (!reply) return 0;
    new DataView(asker.memory.buffer).setUint32(replySize, reply.length, true);
    return copyToC(reply, asker);
  };
}
