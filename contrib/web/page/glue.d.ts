// What emscripten writes: the C library's side in JavaScript.
declare module "glue" {
  export default function start(options: {
    printErr?(text: string): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<{ FS: unknown }>;
}

// worker.ts, bundled.
declare module "worker.txt" {
  const script: string;
  export default script;
}
