// Carries the address and the history. tools/studio/address.c decides what they are.
import { c, lend, provide, textAt } from "./karelc";
import { afterFrame } from "./window";

declare module "./karelc" {
  interface C {
    studio_set_site(site: Pointer): void;
    studio_arrive(text: Pointer, pagesOver: number): void;
    studio_follow(): void;
  }
}

const site = location.href.split("#")[0];
const addressOf = (text: number) => (textAt(text) ? `${site}#${textAt(text)}` : site);

function arrive(pagesOver: unknown): void {
  lend(location.hash.slice(1), (text) => c.studio_arrive(text, Number(pagesOver) || 0));
}

let hasHistory = true;

/** A frame in a sandbox may be refused. A step back would then leave the page. */
function move(call: () => void): void {
  try {
    if (hasHistory) call();
  } catch {
    hasHistory = false;
  }
}

provide({
  page_history_push: (text, pagesOver) => move(() => history.pushState(pagesOver, "", addressOf(text))),
  page_history_replace: (text) => move(() => history.replaceState(0, "", addressOf(text))),
  page_history_back: () => move(() => history.back()),
});

export function followAddress(): void {
  if (location.protocol.startsWith("http")) lend(site, c.studio_set_site);
  arrive(0);
  addEventListener("popstate", (event) => arrive(event.state));
  afterFrame.push(() => c.studio_follow());
}
