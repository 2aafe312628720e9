// Fetches the module that pack.py made, and has the browser keep the release for use offline.
const address = document.currentScript?.dataset.module ?? "";

// TypeScript 4.8 does not know it.
declare const DecompressionStream: new (format: "gzip") => TransformStream;

export async function compileModule(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const bytes = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** The single file needs no keeping. A browser allows it only over HTTPS, and the page works without. */
export function keepForOffline(): void {
  if (!address.startsWith("data:")) navigator.serviceWorker?.register("offline.js").catch(console.warn);
}
