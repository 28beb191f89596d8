import { defaultKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Mark, Marks, Range } from "./protocol";

export function rangeOf(doc: Text, from: number, to: number): Range {
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  return [first.number - 1, from - first.from, last.number - 1, to - last.from];
}

export function spanOf(doc: Text, [line, column, endLine, endColumn]: Range): { from: number; to: number } {
  const offset = (number: number, within: number) => {
    const { from, to } = doc.line(Math.min(number + 1, doc.lines));
    return Math.min(from + within, to);
  };
  return { from: offset(line, column), to: offset(endLine, endColumn) };
}

/** A set of styled ranges, which follow edits until they are replaced. */
class Layer {
  private readonly replace = StateEffect.define<DecorationSet>();

  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (old, t) => t.effects.find((e) => e.is(this.replace))?.value ?? old.map(t.changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  show(view: EditorView, marks: Mark[], classOf: (mark: Mark) => string): void {
    const ranges = marks.flatMap((mark) => {
      const { from, to } = spanOf(view.state.doc, mark.range);
      return from < to ? Decoration.mark({ class: classOf(mark) }).range(from, to) : [];
    });
    view.dispatch({ effects: this.replace.of(Decoration.set(ranges, true)) });
  }
}

const colours = new Layer();
const matches = new Layer();

/** Tab is not taken, so that it leaves the editor. */
export function newEditor(parent: HTMLElement, label: string, extensions: Extension[]): EditorView {
  return new EditorView({
    parent,
    extensions: [
      extensions,
      lineNumbers(),
      drawSelection(),
      keymap.of(defaultKeymap),
      colours.field,
      matches.field,
      EditorView.contentAttributes.of({ "aria-label": label }),
    ],
  });
}

export function showMarks(view: EditorView, marks: Marks): void {
  colours.show(view, marks.colours ?? [], (mark) => mark.text);
  const diagnostics = (marks.mistakes ?? []).map((mark) => ({
    ...spanOf(view.state.doc, mark.range),
    severity: "error" as const,
    message: mark.text,
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function showMatches(view: EditorView, marks: Mark[]): void {
  matches.show(view, marks, () => "match");
}

export function select(view: EditorView, range: Range): void {
  const { from, to } = spanOf(view.state.doc, range);
  view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
}
