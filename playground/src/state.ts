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

/** Text to start from, in the languages whose names do not say enough. */
export const samples: Record<string, string> = {
  python: example.text,
  grammar: "# Change the grammar, and the tree follows.\nwidth = 80;\nmargins = [1, 2, auto];\n",
  go: "package shapes\n\nfunc Area(side, gap int) int {\n\treturn 4 * square(side-gap) // in metres\n}\n",
  javascript: "export const area = ({ side, gap }) => 4 * square(side - gap);\n",
  typescript: "export const area = (side: number, gap = 0): number => 4 * square(side - gap);\n",
  tsx: "export const Area = ({ side }: Props) => <b>{square(side + 1)}</b>;\n",
  json: '{"name":"frame","sides":[4,4],"hollow":true}\n',
  yaml: "name: frame\nsides: [4, 4]  # in metres\n",
  toml: '[shape]\nname = "frame"\nsides = [4, 4]  # in metres\n',
  graphql: "query Shapes($kind:String){shapes(kind:$kind){name sides}}\n",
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
