/** All that a link carries. The language is a built-in one's name, or "grammar", and the mode "pattern" or "rule". */
export type State = typeof example;

export const example = {
  language: "python",
  mode: "pattern",
  text: `def area(shape):
    if shape.kind == "square":
        return square(shape.side)  # in metres
    if shape.kind == "frame":
        return 4 * square(shape.side - shape.gap)
    return square(shape.measure())
`,
  pattern: "square($X)",
  template: "$X * $X",
  rule: `id: square
language: python
message: $X needs no call to be squared
rule:
  pattern: square($X)
  inside: {kind: If, stopBy: end}
fix: $X ** 2
`,
  grammar: `holly 1;
language settings;

trivia Space @whitespace = /\\s+/;
trivia Comment @lineComment = /#[^\\r\\n]*/;

token Name @identifier = /[a-z_]\\w*/;
token Number @number = /\\d+/;

rule File = settings:Setting*;
rule Setting @symbol(property, name) =
  name:Name "=" value:Value ";";
rule Value = Name | Number | List;
rule List = "[" values:Value* %% "," "]";
`,
};

const sample = (text: string, pattern = example.pattern, template = example.template) => ({ text, pattern, template });
const method = "class Frame {\n  int area(int side) { return 4 * square(side); }\n}\n";

/** By language, a text to start from and a rewrite of it. */
export const samples: Record<string, ReturnType<typeof sample>> = {
  python: sample(example.text),
  grammar: sample(
    "# Change the grammar, and the tree follows.\nwidth = 80;\nmargins = [1, 2, auto];\n",
    "[$$$A, auto]",
    "[$$$A]",
  ),
  go: sample("package shapes\n\nfunc Area(side, gap int) int {\n\treturn 4 * square(side-gap) // in metres\n}\n"),
  javascript: sample("export const area = ({ side, gap }) => 4 * square(side - gap);\n"),
  typescript: sample("export const area = (side: number, gap = 0): number => 4 * square(side - gap);\n"),
  tsx: sample("export const Area = ({ side }: Props) => <b>{square(side + 1)}</b>;\n"),
  json: sample('{"name":"frame","sides":[4,4],"hollow":true}\n', "[$X, $X]", "$X"),
  jsonc: sample('{\n  "name": "frame",\n  "sides": [4, 4], // in metres\n}\n', "[$X, $X]", "$X"),
  json5: sample("{name: 'frame', sides: [4, 4], gap: .5}\n", "[$X, $X]", "$X"),
  yaml: sample("name: frame\nsides: [4, 4]  # in metres\n", "[$X, $X]", "[$X]"),
  toml: sample('[shape]\nname = "frame"\nsides = [4, 4]  # in metres\n', "sides = [$X, $X]", "side = $X"),
  graphql: sample("query Shapes($kind:String){shapes(kind:$kind){name sides}}\n", "sides", "edges"),
  holly: sample(example.grammar, '";"', '"."'),
  c: sample("int area(int side) { return 4 * square(side); }\n", "square($X)", "pow($X, 2)"),
  csharp: sample(method, "square($X)", "Math.Pow($X, 2)"),
  java: sample(method, "square($X)", "Math.pow($X, 2)"),
  rust: sample("fn area(side: i32) -> i32 { 4 * square(side) }\n", "square($X)", "pow($X, 2)"),
  sql: sample("SELECT 4 * square(side) FROM frames;\n", "square($X)", "power($X, 2)"),
};

const maxLinkBytes = 16 << 20;

export async function toLink(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return `#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

/** Throws if the link is damaged, or too large. */
export async function fromLink(hash: string): Promise<State> {
  const bytes = Uint8Array.from(atob(decodeURIComponent(hash.slice(1))), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > maxLinkBytes) {
        throw new Error("it holds over 16 MB");
      }
      out.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit);
  const given: Record<string, unknown> = await new Response(unpacked).json();
  const state = { ...example };
  for (const key of Object.keys(state) as (keyof State)[]) {
    state[key] = typeof given[key] === "string" ? given[key] : state[key];
  }
  return state;
}
