// Answers the questions of package reference with TypeScript's parser. With the argument "espree",
// that parser gives the verdict instead, and with "checker" the answer is the lines that have mistakes.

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

// checkerLines returns the lines on which the whole compiler finds a mistake, though it sees no other file.
function checkerLines(file) {
  const options = { noLib: true, noResolve: true, allowJs: true, checkJs: true, jsx: "preserve", target: "esnext" };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const program = ts.createProgram([file.fileName], ts.convertCompilerOptionsFromJson(options, ".").options, host);
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .filter((d) => !unknownNames.has(d.code))
    .map((d) => file.getLineAndCharacterOfPosition(d.start).line);
}

// These only say that a name is declared in no file that the compiler saw.
const unknownNames = new Set([2304, 2307, 2318, 2503, 2552, 2583, 2584, 2792]);

function answer({ path, text, nodes }) {
  if (process.argv[2] === "espree") {
    return { error: espreeComplaint(text) };
  }
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, nodes);
  if (process.argv[2] === "checker") {
    return { lines: checkerLines(file) };
  }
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
