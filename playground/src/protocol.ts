// The calls that package engine answers. Go leaves out a list that is empty.

/** Two places, each as a line and a column, from 0. */
export type Range = [number, number, number, number];

export interface Mark {
  range: Range;
  text: string;
}

export interface Marks {
  colours?: Mark[];
  mistakes?: Mark[];
}

/** A node of the tree or, with no kind, some siblings that are left out. */
export interface Row {
  path: string;
  depth: number;
  field: string;
  kind: string;
  text: string;
  range: Range;
  isOpen?: boolean;
  isNew: boolean;
  isSelected: boolean;
}

export interface Cost {
  milliseconds: number;
  relexed: number;
  size: number;
}

export interface Query {
  pattern: string;
  template: string;
  rule: string;
}

export interface Answer {
  count: number;
  matches?: Mark[];
  skipped?: Mark[];
  diff: string;
  problem: string;
}

export type Command = "undo" | "redo" | "format" | "apply";

export interface Calls {
  open(p: { language: string; grammar: string; text: string }): { languages: string[]; grammar: Marks };
  edit(edits: Mark[]): null;
  command(p: { name: Command; query: Query }): Mark[];
  view(p: { visible: Range; selection: Range; open: Record<string, boolean> }): Marks & { rows: Row[]; cost: Cost };
  query(q: Query): Answer;
}
