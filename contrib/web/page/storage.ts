// Carries files to the browser's storage and back. tools/studio/os/web/storage.c decides which.
//
// They go into localStorage, where a write is done when the call returns, even in a tab that is closing. Other pages
// of the site may empty it, as Moodle's do, so IndexedDB has a second copy. Every karelc on one site has the same work.
import { bytesAt, c, copyToC, files, lend, provide, textAt } from "./karelc";
import { afterTurn, beforeTurn } from "./window";

declare module "./karelc" {
  interface C {
    storage_restore(name: Pointer, value: Pointer, size: number): void;
    storage_doubt(name: Pointer): void;
    storage_doubt_path(path: Pointer): void;
    storage_doubt_all(): void;
    studio_store(): number;
    studio_flush(): void;
  }
  interface Files {
    rename(from: string, to: string): void;
    analyzePath(path: string, keepsLinks: boolean): { object: object | null };
    destroyNode(node: object): void;
  }
}

const PREFIX = "karelc/";
const [WORKS, FULL, REFUSED] = [0, 1, 2];
const [CURRENT, BEHIND] = ["1", "!"]; // under the empty name; as long as each other, so that either finds room
const RETRY_MILLISECONDS = 2000;

let spare: IDBDatabase | undefined;
const written = new Set<string>();
let isDue = true;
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
const isOurs = (key: string) => key.startsWith(PREFIX) && key !== PREFIX;
const stored = (name: string) => attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined;

function bytesOf(value: string): Uint8Array {
  const bytes = new Uint8Array(value.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = value.charCodeAt(at);
  return bytes;
}

/** A character for each byte. A call takes only so many arguments. */
function lettersOf(bytes: Uint8Array): string {
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return letters;
}

function storedNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter(isOurs).map((key) => key.slice(PREFIX.length));
}

/** Says whether the second copy has work that found no room here. */
function mark(state: string): void {
  if (stored("")) attempt(() => localStorage.setItem(PREFIX, state));
}

function store(name: string, value: string | undefined): number {
  if (name && value) attempt(() => spareFiles("readwrite")?.put([name, value], name));
  if (!value) attempt(() => spareFiles("readwrite")?.delete(name));
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
    return WORKS;
  } catch {
    mark(BEHIND);
    return attempt(() => localStorage.length) ? FULL : REFUSED;
  }
}

provide({
  page_stored_names: () => copyToC(`${storedNames().join("\0")}\0`),
  page_stored(name, most, size) {
    const value = stored(textAt(name))?.slice(0, most);
    if (value === undefined) return 0;
    new DataView(c.memory.buffer).setUint32(size, value.length, true);
    return copyToC(bytesOf(value));
  },
  page_store: (name, start, size) => store(textAt(name), start ? lettersOf(bytesAt(start, size)) : undefined),
});

/** emscripten remembers a file that a rename has replaced, and finds it again once the new one is removed. */
function mendRenaming(): void {
  const rename = files.rename;
  files.rename = (from, to) => {
    const replaced = files.analyzePath(to, true).object;
    rename(from, to);
    if (replaced && replaced !== files.analyzePath(to, true).object) files.destroyNode(replaced);
  };
}

/** Call it before the studio starts. Returns whether the browser has promised to keep files, or has kept some. */
export async function openStorage(): Promise<boolean> {
  mendRenaming();
  const opening = answer(() => {
    const request = indexedDB.open("karelc", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    return request;
  }).then((database) => (spare = database));
  if (stored("") === CURRENT) {
    void opening.then(renewSpare);
    return true;
  }
  await opening;
  const copies = (await answer<[string, string][]>(() => spareFiles("readonly")?.getAll())) ?? [];
  if (spare) mark(CURRENT);
  for (const [name, value] of copies.filter(([name, value]) => value !== stored(name)))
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

/** Each of these takes a path or two, or an open file. */
function noteWrites(): void {
  const calls = files as unknown as Record<string, (...values: unknown[]) => unknown>;
  for (const name of ["write", "rename", "unlink"]) {
    const call = calls[name];
    calls[name] = (...values) => {
      for (const value of [...values, (values[0] as { path?: string }).path])
        if (typeof value === "string") written.add(value);
      return call(...values);
    };
  }
}

function sync(): void {
  if (!isDue && !written.size) return;
  for (const path of written) lend(path, c.storage_doubt_path);
  written.clear();
  isDue = false;
  isAllStored = !!c.studio_store();
  clearTimeout(retry);
  if (!isAllStored) retry = setTimeout(() => noteChange(null), RETRY_MILLISECONDS);
}

/** With no key, anything may have changed. */
function noteChange(key: string | null): void {
  if (key === null) c.storage_doubt_all();
  else if (isOurs(key)) lend(key.slice(PREFIX.length), c.storage_doubt);
  isDue = true;
}

function flush(): void {
  c.studio_flush();
  sync();
}

export function keepStored(): void {
  noteWrites();
  beforeTurn.push(sync);
  afterTurn.push(sync);
  addEventListener("storage", (event) => noteChange(event.key));
  // A tab that was frozen has missed those events.
  for (const event of ["pageshow", "visibilitychange"]) addEventListener(event, () => noteChange(null));
  for (const event of ["blur", "pagehide", "visibilitychange"]) addEventListener(event, flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (isAllStored) return;
    event.preventDefault();
    event.returnValue = true;
  });
  addEventListener("pointerup", () => void navigator.storage?.persist?.().catch(() => false), { once: true });
}
