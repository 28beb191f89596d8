import type { Mark, Range } from "./protocol";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
  }
  return found;
}

/** All that users wrote comes into the page through this, as text. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Returns a button for each mark, which goes to its place. */
export function listOf(marks: Mark[], className: string, go: (range: Range) => void): HTMLElement[] {
  return marks.map(({ range, text }) => {
    const button = element("button", "", element("span", "place", `${range[0] + 1}:${range[1] + 1}`), text);
    button.onclick = () => go(range);
    return element("li", className, button);
  });
}

/** Shows a message or an error at the top of the page. */
export function tell(message: unknown): void {
  byId("notice", HTMLElement).textContent = message instanceof Error ? message.message : `${message}`;
}
