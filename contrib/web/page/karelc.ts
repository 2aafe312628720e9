// How the script and C call each other. runtime/os/web/page.h is the other side.
import startGlue from "glue";

export type Pointer = number;

/** The C functions that are marked FOR_PAGE. Each module adds those that it calls. */
export interface C {
  memory: WebAssembly.Memory;
  malloc(size: number): Pointer;
  free(memory: Pointer): void;
}

/** emscripten's files, which C sees. Each module adds what it uses. */
export interface Files {
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
}

export let c: C;
export let files: Files;
export let compiled: WebAssembly.Module;

export const provided: WebAssembly.ModuleImports = {};

/** Gives C the functions that it declares with FROM_PAGE. Call it at the top level of a module. */
export function provide(functions: Record<`page_${string}`, (...numbers: number[]) => unknown>): void {
  Object.assign(provided, functions);
}

export async function start(module: WebAssembly.Module): Promise<void> {
  compiled = module;
  const glue = await new Promise<{ FS: unknown }>((resolve, reject) => {
    startGlue({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, { ...imports, page: provided })
          .then((instance) => {
            c = instance.exports as unknown as C;
            done(instance);
          })
          .catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  files = glue.FS as Files;
}

/** A view of C's memory, which lasts only until C next runs. */
export function bytesAt(start: Pointer, size: number, instance = c): Uint8Array {
  return new Uint8Array(instance.memory.buffer, start, size);
}

export function textAt(start: Pointer): string {
  const rest = new Uint8Array(c.memory.buffer, start);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

/** A copy with a NUL after it, which somebody must free. */
export function copyToC(value: string | Uint8Array, instance = c): Pointer {
  const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
  const copy = instance.malloc(bytes.length + 1);
  if (!copy) throw new RangeError("out of memory");
  bytesAt(copy, bytes.length + 1, instance)
    .fill(0, bytes.length)
    .set(bytes);
  return copy;
}

/** Lends C a copy for the length of a call. */
export function lend<Result>(value: string | Uint8Array, call: (copy: Pointer) => Result): Result {
  const copy = copyToC(value);
  try {
    return call(copy);
  } finally {
    c.free(copy);
  }
}
