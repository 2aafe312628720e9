// Starts the page.
import { listenForInput } from "./input";
import { c, start } from "./karelc";
import { showWindow } from "./window";

declare module "./karelc" {
  interface C {
    studio_main(): void;
  }
}

async function main(): Promise<void> {
  const response = await fetch("karelc.wasm");
  await start(await WebAssembly.compile(await response.arrayBuffer()));
  c.studio_main();
  listenForInput();
  showWindow();
}

void main();
