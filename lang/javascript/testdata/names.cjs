// Answers each line of JSON, a path and its source, with the variable of each name: from
// eslint-scope for JavaScript, and from TypeScript's checker for TypeScript.
const eslintScope = require("eslint-scope");
const espree = require("espree");
const ts = require("typescript");

function ofJavaScript(source) {
  const options = { ecmaVersion: "latest", range: true, ecmaFeatures: { jsx: true } };
  let tree, sourceType;
  try {
    tree = espree.parse(source, { ...options, sourceType: (sourceType = "module") });
  } catch {
    tree = espree.parse(source, { ...options, sourceType: (sourceType = "commonjs") });
  }
  const { scopes } = eslintScope.analyze(tree, {
    ecmaVersion: 2026, sourceType, jsx: true, optimistic: true, ignoreEval: true, childVisitorKeys: espree.VisitorKeys,
  });
  const names = new Map();
  const add = (id, v) => {
    const isFree = !v || (v.identifiers.length === 0 && v.scope.block === tree);
    const place = !isFree && (v.identifiers[0] ?? v.scope.block).range[0];
    names.set(id.range[0], isFree ? id.name : `${id.name} ${place}`);
  };
  for (const scope of scopes) for (const r of scope.references) add(r.identifier, r.resolved);
  for (const scope of scopes) for (const v of scope.variables) for (const id of v.identifiers) add(id, v);
  return names;
}

// isMember reports whether no scope says what an identifier means.
function isMember(id) {
  const p = id.parent;
  if (ts.isExportSpecifier(p)) return p.parent.parent.moduleSpecifier || id !== (p.propertyName ?? p.name);
  if (p.tagName === id) return /^[a-z]|-/.test(id.text);
  if (p.propertyName === id || p.right === id && ts.isQualifiedName(p) || p.label === id) return true;
  if (ts.isParameter(p)) return ts.isIndexSignatureDeclaration(p.parent) || id.text === "this";
  if (ts.findAncestor(p, (n) => ts.isQualifiedName(n) ? false : ts.isImportTypeNode(n) || "quit")) return true;
  if (ts.isModuleDeclaration(p)) return ts.isModuleDeclaration(p.parent) || ts.isGlobalScopeAugmentation(p);
  if (ts.isJsxNamespacedName(p) || id.text === "this" || id.text === "const" || id.text === "arguments") return true;
  return p.name === id && (
    ts.isPropertyAccessExpression(p) || ts.isPropertyAssignment(p) || ts.isClassElement(p) || ts.isTypeElement(p) ||
    ts.isJsxAttribute(p) || ts.isMetaProperty(p) || ts.isNamedTupleMember(p) || ts.isImportAttribute(p) ||
    ts.isNamespaceExport(p) || ts.isNamespaceExportDeclaration(p));
}

function ofTypeScript(path, source) {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  if (file.parseDiagnostics.length > 0) throw new Error("it does not parse");
  const options = { noLib: true, noResolve: true, types: [], jsx: ts.JsxEmit.Preserve, target: ts.ScriptTarget.Latest };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const checker = ts.createProgram([path], options, host).getTypeChecker();
  const symbolOf = (id) => {
    const p = id.parent, all = ts.SymbolFlags.Value | ts.SymbolFlags.Type | ts.SymbolFlags.Namespace | ts.SymbolFlags.Alias;
    if (ts.isExportSpecifier(p)) return checker.resolveName(id.text, p.parent.parent, all, false);
    if (ts.isShorthandPropertyAssignment(p) && p.name === id) return checker.getShorthandAssignmentValueSymbol(p);
    return checker.getSymbolAtLocation(id);
  };
  const names = new Map();
  (function visit(node) {
    if (ts.isIdentifier(node) && !isMember(node)) {
      // The parts of an interface share their type parameters, which here are each part's own.
      const isOwn = (d) => !ts.isTypeParameterDeclaration(d) || ts.isInferTypeNode(d.parent) ||
        d.parent.pos <= node.pos && node.end <= d.parent.end;
      const places = (symbolOf(node)?.declarations ?? []).filter((d) => d.name && isOwn(d)).map((d) => d.name.getStart());
      names.set(node.getStart(), places.length > 0 ? `${node.text} ${Math.min(...places)}` : node.text);
    }
    ts.forEachChild(node, visit);
  })(file);
  return names;
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { path, source } = JSON.parse(line);
  try {
    const found = /\.[cm]?tsx?$/.test(path) ? ofTypeScript(path, source) : ofJavaScript(source);
    let done = 0, offset = 0;
    const names = [...found].sort((a, b) => a[0] - b[0]).map(([at, variable]) => {
      offset += Buffer.byteLength(source.slice(done, at));
      done = at;
      return { offset, variable };
    });
    console.log(JSON.stringify({ names }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
});
