// Keeps unseen elements over the canvas, for screen readers. runtime/view/kit/mirror.c says what they are.
import { field, Keyboard, main, refocus } from "./field";
import { c, provide, textAt } from "./karelc";
import { afterFrame } from "./window";

declare module "./karelc" {
  interface C {
    input_mirror(): void;
    input_press(id: number): void;
  }
}

/** As in kit.h. */
enum Role {
  Text,
  News,
  Button,
  Field,
}

const ARIA_ROLES = ["paragraph", "paragraph", "button", "textbox"];
const MILLISECONDS_BEHIND = 100; // so that it costs a key or a run nothing
const mirror = document.getElementById("mirror") as HTMLElement;
const announcer = document.getElementById("news") as HTMLElement;

// An element lasts as long as what it stands for, so that a reader keeps its place.
let elements = new Map<string, HTMLElement>();
let earlier = elements;
let news: string[] = [];
let focused: HTMLElement | undefined;
let timer = 0;

function create(role: Role, id: number): HTMLElement {
  const element = document.createElement("div");
  element.setAttribute("role", ARIA_ROLES[role]);
  if (role === Role.Field) element.setAttribute("aria-multiline", "true");
  if (!id) return element;
  element.tabIndex = -1;
  element.onclick = () => {
    c.input_press(id);
    if (role === Role.Field) refocus(Keyboard.Rises);
  };
  return element;
}

function set(element: HTMLElement, name: string, value: string | 0): void {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

provide({
  page_mirror(role, id, text, label, x, y, width, height, lit, disabled, hasFocus) {
    let key = `${role} ${id || textAt(text)}`;
    while (elements.has(key)) key += "+";
    const element = earlier.get(key) ?? create(role, id);
    elements.set(key, element);
    if (element.textContent !== textAt(text)) element.textContent = textAt(text);
    set(element, "aria-label", textAt(label));
    set(element, "aria-current", lit && "true");
    set(element, "aria-disabled", disabled && "true");
    const [left, top, across, down] = [x, y, width, height].map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(element.style, { left, top, width: across, height: down });
    if (role === Role.News) news.push(textAt(text));
    if (hasFocus && role === Role.Field) set(field, "aria-label", textAt(label));
    if (hasFocus && role === Role.Button) focused = element;
  },
});

function update(): void {
  const [oldNews, wasFocused] = [news, focused];
  const hadFocus = document.hasFocus();
  [earlier, elements, news, focused, timer] = [elements, new Map(), [], undefined, 0];
  c.input_mirror();
  for (const [key, element] of earlier) if (!elements.has(key)) element.remove();
  Array.from(elements.values()).forEach((element, index) => {
    if (mirror.children[index] !== element) mirror.insertBefore(element, mirror.children[index] ?? null);
  });
  const fresh = news.filter((text) => !oldNews.includes(text));
  if (fresh.length || !news.length) announcer.textContent = fresh.join("\n");
  const isLost = document.activeElement === document.body || document.activeElement === wasFocused;
  if (hadFocus && focused !== wasFocused && (focused || isLost)) (focused ?? main).focus({ preventScroll: true });
}

export function keepMirror(): void {
  afterFrame.push(() => (timer ||= setTimeout(update, MILLISECONDS_BEHIND)));
}
