// Answers with the values of a file's literals as TypeScript has them, sorted.

const readline = require("node:readline");
const ts = require("typescript");

// wtf8 gives the bytes of a string in hexadecimal, with three for a lone surrogate.
function wtf8(text) {
  const bytes = (c, code) =>
    c.isWellFormed() ? Buffer.from(c) : Buffer.from([0xed, 0x80 | ((code >> 6) & 63), 0x80 | (code & 63)]);
  return Buffer.concat([...text].map((c) => bytes(c, c.charCodeAt(0)))).toString("hex");
}

function bits(number) {
  const buffer = Buffer.alloc(8);
  buffer.writeDoubleBE(number);
  return buffer.toString("hex");
}

// evaluate compiles and runs elements with only text in them, and returns that text.
function evaluate(elements) {
  const { outputText } = ts.transpileModule(`[${elements}]`, { fileName: "a.tsx", compilerOptions: { jsx: "react" } });
  const React = { createElement: (_, attributes, text) => attributes?.b ?? text };
  return eval(outputText).filter((text) => text !== undefined);
}

function answer({ path, text }) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const literals = [];
  const elements = [];
  for (const todo = [file]; todo.length > 0; ) {
    const node = todo.pop();
    const source = () => text.slice(node.pos, node.end);
    if (ts.isJsxText(node)) {
      elements.push(`<a>${source()}</a>`);
    } else if (ts.isStringLiteral(node) && ts.isJsxAttribute(node.parent)) {
      elements.push(`<a b=${source()} />`);
    } else if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
      literals.push(`string ${wtf8(node.text)}`);
    } else if (ts.isNumericLiteral(node)) {
      literals.push(`number ${bits(Number(node.text))}`);
    } else if (ts.isBigIntLiteral(node)) {
      literals.push(`bigint ${BigInt(node.text.slice(0, -1))}`);
    }
    ts.forEachChild(node, (child) => void todo.push(child));
  }
  const texts = elements.length > 0 ? evaluate(elements) : [];
  return [...literals, ...texts.map((text) => `jsx ${wtf8(text)}`)].sort();
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});
