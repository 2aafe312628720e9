// Keys, the pointer and touches. runtime/view/window/os/web/input.c is the other side.
import { Keyboard, listenToField, main, readyForKey, refocus } from "./field";
import { c, lend, type Pointer } from "./karelc";
import { keepMirror } from "./mirror";
import { canvas } from "./window";

declare module "./karelc" {
  interface C {
    input_start(hasTouchScreen: boolean): void;
    input_key(name: Pointer, place: Pointer, held: number, repeat: boolean): boolean;
    input_shift(held: number): void;
    input_pointer(x: number, y: number, button: number, change: number, clicks: number, held: number): void;
    input_pointer_leaves(): void;
    input_wheel(right: number, up: number, held: number): boolean;
    input_touch(touch: number, x: number, y: number): Keyboard;
  }
}

/** In the order of C's Touch. */
const TOUCHES = ["touchstart", "touchmove", "touchend", "touchcancel"] as const;
/** Of the wheel, in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const COMPOSING = 229;
const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
let button = 0;

function held(event: KeyboardEvent | MouseEvent): number {
  const { shiftKey, ctrlKey, altKey, metaKey } = event;
  const bits = [shiftKey, ctrlKey, altKey, event.getModifierState("AltGraph"), metaKey && isApple, metaKey && !isApple];
  return bits.reduce((sum, bit, index) => sum + (Number(bit) << index), 0);
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing || event.keyCode === COMPOSING) return;
  if (event.key === "Shift") {
    if (!event.repeat) c.input_shift(held(event));
    return;
  }
  readyForKey();
  const send = (name: Pointer): boolean => lend(event.code, (at) => c.input_key(name, at, held(event), event.repeat));
  if (lend(event.key, send)) event.preventDefault();
  else if (event.key === "Tab") main.focus({ preventScroll: true }); // from where the browser's own Tab leaves
}

function placeOf(pointer: MouseEvent | Touch): [number, number] {
  const box = canvas.getBoundingClientRect();
  return [(pointer.clientX - box.x) * devicePixelRatio, (pointer.clientY - box.y) * devicePixelRatio];
}

function onMouse(event: MouseEvent, change: number): void {
  if (change && event.button > 2) return; // Back and Forward are the browser's.
  if (change) button = event.button + 1;
  c.input_pointer(...placeOf(event), button, change, event.detail, held(event));
  if (change < 0) button = 0;
  if (change <= 0) return;
  event.preventDefault();
  refocus(Keyboard.Rises);
}

/** A second finger is for the browser's zoom. */
function onTouch(event: TouchEvent, touch: number): void {
  const kind = event.touches.length > 1 ? TOUCHES.indexOf("touchcancel") : touch;
  const keyboard = c.input_touch(kind, ...placeOf(event.changedTouches[0]));
  if (event.type !== "touchend" || !event.cancelable) return;
  event.preventDefault(); // or a click would follow
  refocus(keyboard);
}

function onWheel(event: WheelEvent): void {
  const notch = NOTCH[event.deltaMode];
  if (c.input_wheel(event.deltaX / notch, -event.deltaY / notch, held(event))) event.preventDefault();
}

export function listenForInput(): void {
  c.input_start(matchMedia("(any-pointer: coarse)").matches);
  addEventListener("keydown", onKey);
  addEventListener("keyup", (event) => event.key === "Shift" && c.input_shift(held(event)));
  addEventListener("blur", () => c.input_shift(0));
  canvas.addEventListener("mousedown", (event) => onMouse(event, 1));
  addEventListener("mousemove", (event) => onMouse(event, 0));
  addEventListener("mouseup", (event) => onMouse(event, -1));
  canvas.addEventListener("mouseleave", () => c.input_pointer_leaves());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", onWheel, { passive: false });
  TOUCHES.forEach((name, touch) => canvas.addEventListener(name, (event) => onTouch(event, touch), { passive: false }));
  listenToField();
  keepMirror();
}
