// Carries files to the browser's storage and back. tools/studio/os/web/storage.c decides which.
//
// They go into localStorage, where a write is done when the call returns, even in a tab that is closing. Other pages
// of the site may empty it, as Moodle's do, so IndexedDB has a second copy. Every karelc on one site has the same work.
import { bytesAt, c, copyToC, files, lend, provide, textAt } from "./karelc";
import { afterTurn, beforeTurn } from "./window";

declare module "./karelc" {
  interface C {
    storage_restore(name: Pointer, value: Pointer, size: number): void;
    studio_store(): number;
    studio_flush(): void;
  }
}

const PREFIX = "karelc/";
const [WORKS, FULL, REFUSED] = [0, 1, 2];
const RETRY_MILLISECONDS = 2000;

let spare: IDBDatabase | undefined;
let hasChanged = true; // here, or in another tab
let isAllStored = true;
let retry = 0;

/** A browser that refuses storage throws. */
function attempt<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

function answer<Result>(ask: () => IDBRequest<Result> | undefined): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const request = attempt(ask);
    if (!request) return resolve(undefined);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => resolve(undefined);
  });
}

const spareFiles = (mode: IDBTransactionMode) => spare?.transaction("files", mode).objectStore("files");
const stored = (name: string) => attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined;
const bytesOf = (value: string) => new Uint8Array(value.length).map((_, at) => value.charCodeAt(at));

function storedNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX) && key !== PREFIX).map((key) => key.slice(PREFIX.length));
}

function store(name: string, value: string | undefined): number {
  if (name && value) attempt(() => spareFiles("readwrite")?.put([name, value], name));
  if (!value) attempt(() => spareFiles("readwrite")?.delete(name));
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
    return WORKS;
  } catch {
    return attempt(() => localStorage.length) ? FULL : REFUSED;
  }
}

provide({
  page_stored_names: () => copyToC(storedNames().join("\0") + "\0"),
  page_stored(name, most, size) {
    const value = stored(textAt(name))?.slice(0, most);
    if (value === undefined) return 0;
    new DataView(c.memory.buffer).setUint32(size, value.length, true);
    return copyToC(bytesOf(value));
  },
  page_store(name, start, size) {
    const letters = Array.from(bytesAt(start, size), (byte) => String.fromCharCode(byte));
    return store(textAt(name), start ? letters.join("") : undefined);
  },
});

/** Call it before the studio starts. Returns whether the browser has promised to keep files, or has kept some. */
export async function openStorage(): Promise<boolean> {
  const opening = answer(() => {
    const request = indexedDB.open("karelc", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    return request;
  }).then((database) => (spare = database));
  if (stored("")) {
    void opening.then(renewSpare);
    return true;
  }
  await opening;
  const copies = (await answer<[string, string][]>(() => spareFiles("readonly")?.getAll())) ?? [];
  for (const [name, value] of copies)
    lend(name, (nameInC) => lend(bytesOf(value), (bytes) => c.storage_restore(nameInC, bytes, value.length)));
  return copies.length > 0 || !!(await navigator.storage?.persisted?.().catch(() => false));
}

/** The last tab may have closed before its writes were done. */
function renewSpare(): void {
  attempt(() => {
    const copies = spareFiles("readwrite");
    for (const name of storedNames()) copies?.put([name, stored(name)], name);
  });
}

function noteWrites(): void {
  const calls = files as unknown as Record<string, (...values: unknown[]) => unknown>;
  for (const name of ["write", "rename", "unlink"]) {
    const call = calls[name];
    calls[name] = (...values) => ((hasChanged = true), call(...values));
  }
}

function sync(): void {
  if (!hasChanged) return;
  isAllStored = !!c.studio_store();
  hasChanged = false;
  clearTimeout(retry);
  if (!isAllStored) retry = setTimeout(() => (hasChanged = true), RETRY_MILLISECONDS);
}

function flush(): void {
  c.studio_flush();
  sync();
}

export function keepStored(): void {
  noteWrites();
  beforeTurn.push(sync);
  afterTurn.push(sync);
  // A tab that was frozen has missed the first of these.
  for (const event of ["storage", "pageshow", "focus", "visibilitychange"])
    addEventListener(event, () => (hasChanged = true));
  for (const event of ["blur", "pagehide", "visibilitychange"]) addEventListener(event, flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (isAllStored) return;
    event.preventDefault();
    event.returnValue = true;
  });
  addEventListener("pointerup", () => void navigator.storage?.persist?.().catch(() => false), { once: true });
}
