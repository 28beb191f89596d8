import { Annotation, ChangeSet, type Text } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { tell } from "./dom";
import { rangeOf, spanOf } from "./editor";
import { call } from "./engine";
import type { Command, Mark, Query } from "./protocol";

/** Marks a change that the engine has already, or will get with the whole text. */
export const known = Annotation.define<true>();

interface Request {
  name: Command;
  query: Query;
}

/**
 * Keeps the engine's text the same as an editor's. Typing never waits for a command: what is typed meanwhile is held
 * back, moved past the command's edits, and sent after them.
 */
export class Mirror {
  /** What the user has done since the running command began. Its changes lead from the engine's text to the editor's. */
  private held: (ChangeSet | Request)[] = [];
  private running: Promise<void> | undefined;

  constructor(private readonly view: EditorView) {}

  /** Waits until a call would find the editor's text in the engine. */
  async inStep(): Promise<void> {
    while (this.running) {
      await this.running;
    }
  }

  follow(update: ViewUpdate): void {
    if (update.docChanged && !update.transactions.some((t) => t.annotation(known))) {
      tell("");
      this.add(update.changes, update.startState.doc);
    }
  }

  command(request: Request): void {
    this.add(request, this.view.state.doc);
  }

  private add(step: ChangeSet | Request, before: Text): void {
    this.held.push(step);
    if (!this.running) {
      this.send(before);
    }
  }

  /** Sends what is held, up to the first command. The engine has the given text. */
  private send(text: Text): void {
    this.running = undefined;
    const step = this.held.shift();
    if (step instanceof ChangeSet) {
      call("edit", editsOf(step, text)).catch(tell);
      this.send(step.apply(text));
    } else if (step) {
      this.running = this.run(step, text).then((after) => this.send(after));
    }
  }

  /** Returns the engine's text after a command. */
  private async run(request: Request, text: Text): Promise<Text> {
    try {
      const edits = await call("command", request);
      const specs = edits.map(({ range, text: insert }) => ({ ...spanOf(text, range), insert }));
      const changes = ChangeSet.of(specs, text.length);
      const [first] = specs;
      const keepsCursor = !first || request.name === "format" || this.held.some((step) => step instanceof ChangeSet);
      this.view.dispatch({
        changes: this.crossHeld(changes),
        selection: keepsCursor ? undefined : { anchor: first.from + first.insert.length },
        annotations: known.of(true),
        scrollIntoView: true,
      });
      tell("");
      return changes.apply(text);
    } catch (error) {
      tell(error);
      return text;
    }
  }

  /** Moves the held changes past the engine's, and returns the engine's as they count in the editor's text. */
  private crossHeld(changes: ChangeSet): ChangeSet {
    let moved = changes;
    for (const [i, step] of this.held.entries()) {
      if (step instanceof ChangeSet) {
        [this.held[i], moved] = [step.map(moved), moved.map(step, true)];
      }
    }
    return moved;
  }
}

function editsOf(changes: ChangeSet, before: Text): Mark[] {
  const edits: Mark[] = [];
  changes.iterChanges((from, to, _from, _to, text) =>
    edits.push({ range: rangeOf(before, from, to), text: text.toString() }),
  );
  return edits;
}
