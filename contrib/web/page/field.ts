// An unseen textarea holds a copy of the text that has the focus. Dead keys, input methods, on-screen keyboards and
// screen readers work on that as on any other, and C is told what they changed. C may then indent the line, so the copy
// is renewed after each frame, but not under a composition, which that would break off.
import { c, lend, provide, textAt } from "./karelc";
import { afterFrame } from "./window";

declare module "./karelc" {
  interface C {
    input_mirror_typed(): boolean;
    input_select(startBy: number, endBy: number): void;
    input_edit(startBy: number, endBy: number, text: Pointer): void;
    input_paste(text: Pointer): void;
  }
}

/** As in kit.h. */
export enum Keyboard {
  Stays,
  Rises,
  Falls,
}

export const main = document.querySelector("main") as HTMLElement;
export const field = document.querySelector("textarea") as HTMLTextAreaElement;

let known = read();
let isComposing = false;
let lastCopied = "";

/** The field, in code points. */
function read(): { text: string[]; start: number; end: number } {
  const count = (end: number): number => Array.from(field.value.slice(0, end)).length;
  return { text: Array.from(field.value), start: count(field.selectionStart), end: count(field.selectionEnd) };
}

/** Tells C what differs from what it knows. An edit is taken to cover the selection. */
function report(): void {
  const now = read();
  const old = known.text;
  if (now.text.join("") !== old.join("")) {
    let tail = 0;
    while (tail < old.length - known.end && old[old.length - 1 - tail] === now.text[now.text.length - 1 - tail]) tail++;
    const end = now.text.length - tail;
    let start = 0;
    while (start < Math.min(known.start, end) && old[start] === now.text[start]) start++;
    const [startBy, endBy] = [start - known.start, old.length - tail - known.end];
    lend(now.text.slice(start, end).join(""), (text) => c.input_edit(startBy, endBy, text));
    known = { text: now.text, start: end, end };
  } else if (!isComposing) {
    c.input_select(now.start - known.start, now.end - known.end);
    known = now;
  }
}

/** Renews the copy, and puts the browser's focus in it or takes that out. */
function follow(takesFocus: boolean): void {
  if (isComposing) return;
  if (!c.input_mirror_typed()) {
    if (document.activeElement === field) main.focus({ preventScroll: true });
  } else if (takesFocus) {
    field.focus({ preventScroll: true });
  }
}

/** For what the user has done outside the field. iOS raises its keyboard only for a focus that is given in a tap. */
export function refocus(keyboard: Keyboard): void {
  const isInField = document.activeElement === field;
  if (keyboard !== Keyboard.Stays || !isInField) {
    field.inputMode = keyboard === Keyboard.Rises ? "text" : "none";
    main.focus({ preventScroll: true });
  }
  isComposing = false;
  follow(true);
}

/** Before a key goes to C. */
export function readyForKey(): void {
  report();
  if (field.inputMode !== "text") field.inputMode = "text";
  follow(true);
}

// Unlike navigator.clipboard, this works on a site with no HTTPS and in another site's frame.
function copy(text: string): void {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  lastCopied = text;
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
}

async function pasteFromMenu(): Promise<void> {
  const clipboard = Promise.resolve().then(() => navigator.clipboard.readText());
  lend(await clipboard.catch(() => lastCopied), c.input_paste);
}

/** The page ends where an on-screen keyboard starts. */
function fitOverKeyboard(view: VisualViewport): void {
  main.style.height = `${Math.round(view.height * view.scale)}px`;
  main.style.top = view.scale < 1.01 ? `${view.offsetTop}px` : "0";
}

provide({
  page_copy: (text) => copy(textAt(text)),
  page_ask_for_paste: () => void pasteFromMenu(),
  page_mirror_typed(before, selected, after, x, y) {
    const start = textAt(before).length;
    const end = start + textAt(selected).length;
    const text = textAt(before) + textAt(selected) + textAt(after);
    if (field.value !== text) field.value = text;
    if (field.selectionStart !== start || field.selectionEnd !== end) field.setSelectionRange(start, end);
    field.style.transform = `translate(${x / devicePixelRatio}px, ${y / devicePixelRatio}px)`;
    known = read();
  },
});

export function listenToField(): void {
  if (window === parent) main.focus();
  field.addEventListener("input", report);
  document.addEventListener("selectionchange", report);
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("compositionend", () => {
    report();
    isComposing = false;
  });
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    lend(event.clipboardData?.getData("text/plain") ?? "", c.input_paste);
  });
  afterFrame.push(() => {
    report();
    follow(document.hasFocus() && document.activeElement === main);
  });
  const view = visualViewport;
  for (const kind of ["resize", "scroll"]) view?.addEventListener(kind, () => fitOverKeyboard(view));
}
