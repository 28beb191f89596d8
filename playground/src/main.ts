// The page keeps the text, and tells the engine of each edit. The engine keeps the tree and the history.

import { historyKeymap, history as ownHistory } from "@codemirror/commands";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { byId, element, listOf, tell } from "./dom";
import { newEditor, rangeOf, select, showMarks, showMatches } from "./editor";
import { call, isStopped, latest } from "./engine";
import { known, Mirror } from "./mirror";
import type { Answer, Command, Cost, Query, Range } from "./protocol";
import { example, fromLink, type State, samples, toLink } from "./state";
import { Tree } from "./tree";

const language = byId("language", HTMLSelectElement);
const mode = byId("mode", HTMLSelectElement);
const pattern = byId("pattern", HTMLTextAreaElement);
const template = byId("template", HTMLTextAreaElement);
const rule = byId("rule", HTMLTextAreaElement);
const part = (id: string) => byId(id, HTMLElement);

const commandKey = (key: string, name: Command) => ({
  key,
  preventDefault: true,
  run: () => {
    command(name);
    return true;
  },
});

const source = newEditor(part("source"), "Text", [
  keymap.of([commandKey("Mod-z", "undo"), commandKey("Mod-Shift-z", "redo"), commandKey("Mod-y", "redo")]),
  EditorView.updateListener.of(sourceUpdated),
]);
const mirror = new Mirror(source);

const grammar = newEditor(part("grammar"), "Grammar", [
  ownHistory(),
  keymap.of(historyKeymap),
  EditorView.updateListener.of((update) => update.docChanged && reopen()),
]);

const show = (range: Range) => select(source, range);
const tree = new Tree(part("tree"), show, () => redraw());

function state(): State {
  return {
    language: language.value,
    mode: mode.value,
    text: source.state.doc.toString(),
    grammar: grammar.state.doc.toString(),
    pattern: pattern.value,
    template: template.value,
    rule: rule.value,
  };
}

function query(): Query {
  return mode.value === "rule"
    ? { pattern: "", template: "", rule: rule.value }
    : { pattern: pattern.value, template: template.value, rule: "" };
}

function sourceUpdated(update: ViewUpdate): void {
  mirror.follow(update);
  if (update.docChanged) {
    searchOrRestart();
  }
  if (update.docChanged || update.selectionSet || update.viewportChanged) {
    redraw();
  }
}

function command(name: Command): void {
  mirror.command({ name, query: query() });
}

function describe({ milliseconds, relexed, size }: Cost): string {
  const time = milliseconds < 0.1 ? "under 0.1" : milliseconds.toFixed(1);
  return `${time} ms, and lexed ${relexed.toLocaleString("en")} of ${size.toLocaleString("en")} bytes`;
}

const redraw = latest(0, async () => {
  await mirror.inStep();
  const { doc, selection } = source.state;
  const view = await call("view", {
    visible: rangeOf(doc, source.viewport.from, source.viewport.to),
    selection: rangeOf(doc, selection.main.from, selection.main.to),
    open: tree.open,
  });
  if (source.state.doc === doc) {
    showMarks(source, view);
    tree.draw(view.rows);
    part("cost").textContent = `The last parse took ${describe(view.cost)}.`;
    part("mistakes").replaceChildren(...listOf(view.mistakes ?? [], "mistake", show));
  }
});

function drawAnswer({ count, matches = [], skipped = [], diff, problem }: Answer): void {
  const skips = skipped.length > 0 ? `, ${skipped.length} skipped` : "";
  const styles: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };
  const lines = diff.split("\n").map((line) => element("div", styles[line.charAt(0)] ?? "", line));
  const findings = matches.filter((match) => match.text);
  showMatches(source, matches);
  part("count").textContent = `${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}${skips}`;
  part("problem").textContent = problem;
  part("findings").replaceChildren(...listOf(skipped, "skip", show), ...listOf(findings, "finding", show));
  part("diff").replaceChildren(...(diff ? lines : []));
  byId("apply", HTMLButtonElement).disabled = diff === "";
}

// A search reads the whole text, so it waits for a pause in the typing.
const search = latest(300, async () => {
  await mirror.inStep();
  const { doc } = source.state;
  const answer = await call("query", query()).catch((error: Error) => ({ count: 0, diff: "", problem: error.message }));
  if (source.state.doc === doc) {
    drawAnswer(answer);
  }
});

/** Gives the engine the whole text, so no command may be running. */
async function open(now: State): Promise<void> {
  const { doc } = grammar.state;
  const wasStopped = isStopped;
  const opened = await call("open", now);
  if (wasStopped) {
    tell("");
  }
  if (grammar.state.doc === doc) {
    showMarks(grammar, opened.grammar);
    const go = (range: Range) => select(grammar, range);
    part("grammar-mistakes").replaceChildren(...listOf(opened.grammar.mistakes ?? [], "mistake", go));
  }
  tree.open = {};
  redraw();
  search();
}

const reopen = latest(200, async () => {
  await mirror.inStep();
  await open(state());
});

function searchOrRestart(): void {
  if (isStopped) {
    reopen();
  } else {
    search();
  }
}

function setText(view: EditorView, text: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: known.of(true) });
}

function arrange(): void {
  part("grammar-pane").hidden = language.value !== "grammar";
  part("pattern-fields").hidden = mode.value === "rule";
  part("rule-fields").hidden = mode.value !== "rule";
}

/** These are asked for with no text, since that of a link may stop the engine. */
const languages = call("open", { language: "json", grammar: "", text: "" }).then((opened) => opened.languages);

async function load(): Promise<void> {
  const damaged = (error: Error) => {
    tell(`This link cannot be read, so here is the example. ${error.message}`);
    return example;
  };
  const start = location.hash ? await fromLink(location.hash).catch(damaged) : example;
  const names = await languages;
  await mirror.inStep();
  setText(source, start.text);
  setText(grammar, start.grammar);
  [pattern.value, template.value, rule.value] = [start.pattern, start.template, start.rule];
  mode.value = start.mode === "rule" ? "rule" : "pattern";
  language.replaceChildren(new Option("your own grammar", "grammar"), ...names.map((name) => new Option(name, name)));
  language.value = names.includes(start.language) ? start.language : "grammar";
  arrange();
  document.body.ariaBusy = "false";
  await open(state());
}

language.onchange = async () => {
  await mirror.inStep();
  const sample = samples[language.value];
  const [text, all] = [source.state.doc.toString(), Object.values(samples)];
  // What the user wrote stays.
  if (sample && all.some((other) => other.text === text)) {
    setText(source, sample.text);
    if (all.some((other) => other.pattern === pattern.value && other.template === template.value)) {
      [pattern.value, template.value] = [sample.pattern, sample.template];
    }
  }
  arrange();
  open(state()).catch(tell);
};
mode.onchange = () => {
  arrange();
  searchOrRestart();
};
for (const field of [pattern, template, rule]) {
  field.oninput = searchOrRestart;
}
for (const name of ["undo", "redo", "format", "apply"] as const) {
  part(name).onclick = () => command(name);
}
part("share").onclick = async () => {
  history.replaceState(null, "", await toLink(state()));
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied.");
  } catch {
    tell("The link is in the address bar.");
  }
};
window.onhashchange = () => load().catch(tell);
load().catch(tell);
