// Keys and the pointer. runtime/view/window/os/web/input.c is the other side.
import { c, lend, provide, textAt } from "./karelc";
import { canvas } from "./window";

declare module "./karelc" {
  interface C {
    input_key(name: Pointer, held: number, repeat: boolean): void;
    input_text(text: Pointer): void;
    input_pointer(x: number, y: number, button: number, change: number, clicks: number, held: number): void;
    input_wheel(right: number, up: number, held: number): void;
  }
}

const PIXELS_A_NOTCH = 100;
let button = 0;

function held(event: KeyboardEvent | MouseEvent): number {
  return Number(event.shiftKey) + 2 * Number(event.ctrlKey || event.metaKey) + 4 * Number(event.altKey);
}

function onKey(event: KeyboardEvent): void {
  event.preventDefault();
  lend(event.key, (name) => c.input_key(name, held(event), event.repeat));
  if (event.key.length === 1 && held(event) < 2) lend(event.key, c.input_text);
}

function onMouse(event: MouseEvent, change: number): void {
  if (change) button = event.button + 1;
  const [x, y] = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
  c.input_pointer(x, y, button, change, event.detail, held(event));
  if (change < 0) button = 0;
}

provide({ page_copy: (text) => void navigator.clipboard.writeText(textAt(text)) });

export function listenForInput(): void {
  addEventListener("keydown", onKey);
  canvas.addEventListener("mousedown", (event) => onMouse(event, 1));
  addEventListener("mousemove", (event) => onMouse(event, 0));
  addEventListener("mouseup", (event) => onMouse(event, -1));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    c.input_wheel(event.deltaX / PIXELS_A_NOTCH, -event.deltaY / PIXELS_A_NOTCH, held(event));
  });
}
