// Answers each line {"Path": ..., "Text": ...} with TypeScript's tree of that text, or with null for a syntax error.
const ts = require("typescript");

const isLayout = (n) => ts.isEmptyStatement(n) || (ts.isJsxText(n) && n.containsOnlyTriviaWhiteSpaces);
const list = (nodes) => ({ K: "[]", P: nodes.filter((n) => !isLayout(n)).map(tree) });

function tree(n) {
  if (ts.isParenthesizedExpression(n)) return tree(n.expression);
  if (ts.isIdentifier(n)) return { K: "name " + n.text };
  if (ts.isJsxText(n)) return { K: "name " + n.text.replace(/\s*\n\s*/g, "\n").replace(/^\n|\n$/g, "") };
  const parts = [];
  ts.forEachChild(n, (child) => void parts.push(tree(child)), (children) => void parts.push(list(children)));
  if ((ts.isCallExpression(n) || ts.isNewExpression(n)) && n.typeArguments) {
    const end = n.questionDotToken ? 3 : 2; // holly has f<T> as one node, called or not
    parts.splice(0, end, { K: "Instantiation", P: parts.slice(0, end) });
  }
  if (ts.isParameter(n) || ts.isVariableDeclaration(n)) return parts.length > 1 ? { K: "binding", P: parts } : parts[0];
  const details = [n.text, n.operator, ts.isVariableDeclarationList(n) && n.flags & ts.NodeFlags.BlockScoped];
  const kind = ts.isExpressionStatement(n) ? "statement" : ts.SyntaxKind[n.kind];
  return { K: [kind, ...details.filter(Boolean)].join(" "), P: parts };
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { Path, Text } = JSON.parse(line);
  const file = ts.createSourceFile(Path, Text, ts.ScriptTarget.Latest);
  console.log(JSON.stringify(file.parseDiagnostics.length > 0 ? null : list(file.statements)));
});
