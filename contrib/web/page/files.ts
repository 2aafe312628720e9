// Files in, by the browser's chooser or a drop, and out. tools/studio/os/web/files.c is the other side.
import { bytesAt, c, lend, provide, textAt } from "./karelc";
import { stop } from "./window";

declare module "./karelc" {
  interface C {
    files_begin(count: number, bytes: number): boolean;
    files_add(path: Pointer, bytes: Pointer, size: number): void;
    files_end(): void;
    files_fail(): void;
    files_follow_link(path: Pointer): void;
    files_would_be_lost(): boolean;
  }
}

/** A folder has no file, and its path ends in a slash. */
type Arrival = { path: string; file?: File };

const SECONDS_TO_DOWNLOAD = 60;
let lastDelivery = Promise.resolve();

async function deliver(arrivals: Arrival[]): Promise<void> {
  const total = arrivals.reduce((sum, { file }) => sum + (file?.size ?? 0), 0);
  if (!c.files_begin(arrivals.length, total)) return;
  for (const { path, file } of arrivals) {
    const bytes = new Uint8Array(file ? await file.arrayBuffer() : []);
    lend(path, (name) => lend(bytes, (copy) => c.files_add(name, copy, bytes.length)));
  }
  c.files_end();
}

function receive(arrivals: Promise<Arrival[]> | Arrival[]): void {
  lastDelivery = lastDelivery
    .then(async () => deliver(await arrivals))
    .catch((error) => (error instanceof DOMException ? c.files_fail() : stop(error)));
}

async function contents(entry: FileSystemEntry): Promise<Arrival[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile)
    return [{ path, file: await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  let found: Arrival[] = [{ path: `${path}/` }];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return found;
    found = found.concat(...(await Promise.all(some.map(contents))));
  }
}

async function dropped(item: DataTransferItem): Promise<Arrival[]> {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (entry?.isDirectory) return contents(entry);
  return file ? [{ path: file.name, file }] : [];
}

// It names no endings, since an iPad would grey out those that it does not know.
const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });

export function listenForFiles(): void {
  document.body.append(chooser);
  chooser.onchange = () => {
    receive([...(chooser.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    chooser.value = "";
  };
  addEventListener("beforeunload", (event) => c.files_would_be_lost() && event.preventDefault());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(Promise.all([...(event.dataTransfer?.items ?? [])].map(dropped)).then((each) => each.flat()));
  });
}

/** Only the tab that was clicked in may open another. */
let clicked: Window = window;

/** The page's links lead to files that only C has. */
function showPage(tab: Window, path: string, text: string): void {
  tab.document.write(text);
  tab.document.close();
  tab.onclick = tab.onauxclick = (event) => {
    const link = (event.target as Element).closest("a:not([download])")?.getAttribute("href");
    if (!link || event.button > 1) return;
    event.preventDefault();
    clicked = tab;
    lend(path.replace(/[^/]*$/, "") + decodeURIComponent(link), c.files_follow_link);
    clicked = window;
  };
}

provide({
  page_choose_files(asFolder) {
    chooser.webkitdirectory = Boolean(asFolder);
    chooser.click();
  },
  page_download(name, bytes, size) {
    const href = URL.createObjectURL(new Blob([bytesAt(bytes, size)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: textAt(name) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 1000 * SECONDS_TO_DOWNLOAD);
  },
  page_show_page(path, text) {
    const tab = clicked.open();
    if (tab) showPage(tab, textAt(path), textAt(text));
    return Boolean(tab);
  },
});
