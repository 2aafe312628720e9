// What emscripten writes: the C library's side in JavaScript.
declare module "glue" {
  export default function start(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<{ FS: unknown }>;
}
