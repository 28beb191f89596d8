// Answers the questions of package reference with TypeScript's parser. With the argument "espree",
// that parser gives the verdict instead.

const readline = require("node:readline");
const espree = require("espree");
const ts = require("typescript");

// A file is valid if it is as a module, or as a script that Node.js would load.
function espreeComplaint(text) {
  let complaint;
  for (const sourceType of ["module", "commonjs"]) {
    try {
      espree.parse(text, { ecmaVersion: "latest", sourceType, ecmaFeatures: { jsx: true } });
      return "";
    } catch (error) {
      complaint ??= `${error.lineNumber}: ${error.message}`;
    }
  }
  return complaint;
}

// byteOffsets returns the offset in UTF-8 of each one in UTF-16.
function byteOffsets(text) {
  const offsets = new Int32Array(text.length + 1);
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    const isSurrogate = unit >= 0xd800 && unit < 0xe000;
    offsets[i + 1] = offsets[i] + (unit < 0x80 ? 1 : unit < 0x800 || isSurrogate ? 2 : 3);
  }
  return offsets;
}

// nodesOf lists the statements and expressions. It leaves out the holes in arrays, which have no
// text, and the "b.c {}" of "namespace a.b.c {}", which TypeScript takes for a statement.
function nodesOf(file) {
  const offsets = byteOffsets(file.text);
  const nodes = [];
  for (const todo = [file]; todo.length > 0; ) {
    const node = todo.pop();
    const isInName = ts.isModuleDeclaration(node) && ts.isModuleDeclaration(node.parent);
    const isBase = ts.isExpressionWithTypeArguments(node) && ts.isHeritageClause(node.parent);
    if ((ts.isStatement(node) || ts.isExpression(node)) && !ts.isOmittedExpression(node) && !isInName && !isBase) {
      nodes.push({ kind: ts.SyntaxKind[node.kind], start: offsets[node.getStart()], end: offsets[node.end] });
    }
    ts.forEachChild(node, (child) => void todo.push(child));
  }
  return nodes;
}

function answer({ path, text, nodes }) {
  if (process.argv[2] === "espree") {
    return { error: espreeComplaint(text) };
  }
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, nodes);
  const [first] = file.parseDiagnostics;
  if (first) {
    const line = file.getLineAndCharacterOfPosition(first.start).line + 1;
    return { error: `${line}: ${ts.flattenDiagnosticMessageText(first.messageText, " ")}` };
  }
  return { nodes: nodes ? nodesOf(file) : [] };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});
