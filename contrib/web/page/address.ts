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

provide({
  page_history_push: (text, pagesOver) => history.pushState(pagesOver, "", addressOf(text)),
  page_history_replace: (text) => history.replaceState(0, "", addressOf(text)),
  page_history_back: () => history.back(),
});

export function followAddress(): void {
  if (location.protocol.startsWith("http")) lend(site, c.studio_set_site);
  arrive(0);
  addEventListener("popstate", (event) => arrive(event.state));
  afterFrame.push(() => c.studio_follow());
}
