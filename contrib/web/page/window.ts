// The canvas, and the loop that gives C its turns. runtime/view/window/os/web/window.c is the other side.
import { c, copyToC, files, lend, provide, textAt } from "./karelc";

declare module "./karelc" {
  interface C {
    window_resize(width: number, height: number, density: number): void;
    window_turn(): number;
    window_zones(): Pointer;
  }
}

export const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
const stopped = document.getElementById("stopped") as HTMLElement;

/** What other modules want called. There are some 25 turns a second, and at rest no frames. */
export const beforeTurn: (() => void)[] = [];
export const afterTurn: (() => void)[] = [];
export const afterFrame: (() => void)[] = [];

// A timer waits at least 4 ms, and a message does not.
const soon = new MessageChannel();
let isAwake = false;
let timer = 0;
let frames = 0;
let density = 0; // 0 while the canvas is blank

function wake(): void {
  if (!isAwake) soon.port2.postMessage(null);
  isAwake = true;
}

/** For good. C cannot word the message, since it may never have started. */
export function stop(cause: unknown): void {
  if (!stopped.hidden) return;
  stopped.hidden = false;
  (stopped.lastElementChild as Element).textContent = String(cause);
  canvas.parentElement?.remove();
}

function turn(): void {
  if (!stopped.hidden) return;
  if (density !== devicePixelRatio) resize();
  isAwake = false;
  clearTimeout(timer);
  const framesBefore = frames;
  beforeTurn.forEach((call) => call());
  const seconds = c.window_turn();
  afterTurn.forEach((call) => call());
  if (seconds > 0) timer = setTimeout(turn, Math.ceil(1000 * seconds));
  else wake();
  if (frames > framesBefore) afterFrame.forEach((call) => call());
}

function resize(): void {
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  if (width === canvas.width && height === canvas.height && density === devicePixelRatio) return;
  [canvas.width, canvas.height, density] = [width, height, devicePixelRatio];
  c.window_resize(width, height, density);
  turn();
}

provide({
  page_wake: wake,
  page_languages: () => copyToC(navigator.languages.join(":")),
  page_show_rows(pixels, top, count) {
    const bytes = new Uint8ClampedArray(c.memory.buffer, pixels, 4 * canvas.width * count);
    context.putImageData(new ImageData(bytes, canvas.width), 0, top);
  },
  page_end_frame(title, cursor, language) {
    frames++;
    if (document.title !== textAt(title)) document.title = textAt(title);
    canvas.style.cursor = textAt(cursor);
    if (document.documentElement.lang !== textAt(language)) document.documentElement.lang = textAt(language);
  },
  page_toggle_full_screen() {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
  },
});

export function showWindow(): void {
  resize();
  soon.port1.onmessage = turn;
  new ResizeObserver(resize).observe(canvas);
  canvas.addEventListener("contextrestored", () => {
    density = 0;
  });
  const forTests = {
    zones: () => textAt(c.window_zones()),
    frames: () => frames,
    afterTurn,
    afterFrame,
    c,
    files,
    lend,
  };
  Object.assign(window, { karelc: forTests });
}
