// The service worker, which keeps a whole release for when the host cannot be reached. A new release changes this file,
// and the browser then installs it. It leaves alone all else that lies in its folder.
export {};

declare const self: ServiceWorkerGlobalScope;

const PATIENCE_MILLISECONDS = 2000;
const MODULE = "@MODULE@";
const page = `${self.registration.scope}index.html`;
const module = self.registration.scope + MODULE;

/** The cache is named for the module. It gets nothing while the host has only a part of the release. */
async function install(): Promise<void> {
  const response = await fetch(page, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(MODULE)) throw new Error("the page is of another release");
  const cache = await caches.open(module);
  await cache.add(module);
  await cache.put(page, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await self.skipWaiting();
}

async function forgetOlderReleases(): Promise<void> {
  for (const name of await caches.keys())
    if (name !== module && name.startsWith(`${self.registration.scope}karelc-`)) await caches.delete(name);
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName: module, ignoreVary: true });
}

/** The host is asked first, so that a new release shows at once. */
async function newestPage(request: Request): Promise<Response> {
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const answer = await Promise.race([asked.catch(() => undefined), late]);
  if (answer && answer.status < 500) return answer;
  return (await kept(page)) ?? asked;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOlderReleases()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === module) event.respondWith(kept(module).then((found) => found ?? fetch(event.request)));
  else if (address === page || address === self.registration.scope) event.respondWith(newestPage(event.request));
});
