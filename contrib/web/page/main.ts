// Starts the page.
import { followAddress } from "./address";
import "./apart";
import { listenForFiles } from "./files";
import { listenForInput } from "./input";
import { c, start } from "./karelc";
import { compileModule, keepForOffline } from "./release";
import { keepStored, openStorage } from "./storage";
import { showWindow, stop } from "./window";

declare module "./karelc" {
  interface C {
    studio_main(storageHasLasted: boolean): void;
  }
}

async function main(): Promise<void> {
  await start(await compileModule());
  c.studio_main(await openStorage());
  keepStored();
  followAddress();
  listenForInput();
  listenForFiles();
  showWindow();
  keepForOffline();
}

// What is thrown through C leaves it half way through something. A worker's errors come with no object.
addEventListener("error", (event) => event.error && stop(event.error));
main().catch(stop);
