// Starts the page.
import { listenForInput } from "./input";
import { c, start } from "./karelc";
import { compileModule, keepForOffline } from "./release";
import { showWindow, stop } from "./window";

declare module "./karelc" {
  interface C {
    studio_main(): void;
  }
}

async function main(): Promise<void> {
  await start(await compileModule());
  c.studio_main();
  listenForInput();
  showWindow();
  keepForOffline();
}

// What is thrown through C leaves it half way through something. A worker's errors come with no object.
addEventListener("error", (event) => event.error && stop(event.error));
main().catch(stop);
