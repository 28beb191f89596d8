import { element } from "./dom";
import type { Range, Row } from "./protocol";

/** Draws rows as an ARIA tree. It has the focus as a whole, and the arrow keys move within it. */
export class Tree {
  /** By path, the nodes that the user has opened or closed. */
  open: Record<string, boolean> = {};

  private rows: Row[] = [];
  private current = 0;
  private chosen: string | undefined; // of several nodes with one range, the one that the user chose

  constructor(
    private readonly list: HTMLElement,
    private readonly onSelect: (range: Range) => void,
    private readonly onToggle: () => void,
  ) {
    list.onkeydown = (event) => this.press(event);
  }

  draw(rows: Row[]): void {
    const selected = rows.find((row) => row.isSelected);
    const chosen = rows.find((row) => row.path === this.chosen && `${row.range}` === `${selected?.range}`);
    const current = chosen ?? selected ?? rows.find((row) => row.path === this.chosen);
    this.rows = rows;
    this.list.replaceChildren(...rows.map((row, i) => this.item(row, i)));
    this.mark(current ? rows.indexOf(current) : 0);
  }

  private item(row: Row, index: number): HTMLElement {
    const toggle = element("span", "toggle");
    const item = element("div", row.isNew ? "row new" : "row", toggle);
    if (row.field) {
      item.append(element("span", "field", `${row.field}:`));
    }
    item.append(element("span", "kind", row.kind), element("span", "excerpt", row.text));
    item.id = `row-${index}`;
    item.role = "treeitem";
    item.ariaLevel = `${row.depth + 1}`;
    item.style.setProperty("--depth", `${row.depth}`);
    item.onclick = (event) => (event.target === toggle ? this.toggle(row) : this.choose(index));
    if (row.isOpen !== undefined) {
      item.ariaExpanded = `${row.isOpen}`;
    }
    return item;
  }

  private mark(index: number): void {
    this.list.children[this.current]?.removeAttribute("aria-selected");
    this.current = index;
    const item = this.list.children[index];
    if (!(item instanceof HTMLElement)) {
      return;
    }
    item.ariaSelected = "true";
    this.list.setAttribute("aria-activedescendant", item.id);
    const { scrollTop, clientHeight } = this.list; // scrollIntoView would also move the page
    if (item.offsetTop < scrollTop || item.offsetTop + item.offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = item.offsetTop - clientHeight / 2;
    }
  }

  private choose(index: number): void {
    const row = this.rows[index];
    if (row) {
      this.chosen = row.path;
      this.mark(index);
      this.onSelect(row.range);
    }
  }

  private toggle(row: Row): void {
    if (row.isOpen !== undefined) {
      this.open[row.path] = !row.isOpen;
      this.onToggle();
    }
  }

  private press(event: KeyboardEvent): void {
    const row = this.rows[this.current];
    if (!row) {
      return;
    }
    const parent = this.rows.findLastIndex((other, i) => i < this.current && other.depth < row.depth);
    const actions: Record<string, () => void> = {
      ArrowUp: () => this.choose(this.current - 1),
      ArrowDown: () => this.choose(this.current + 1),
      ArrowLeft: () => (row.isOpen ? this.toggle(row) : this.choose(parent)),
      ArrowRight: () => (row.isOpen ? this.choose(this.current + 1) : this.toggle(row)),
      Home: () => this.choose(0),
      End: () => this.choose(this.rows.length - 1),
    };
    const action = actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }
}
