"""Answers each line of JSON, a source text, with the variable that symtable gives each name.

symtable knows no positions. So the text is written anew with a marker beside each name, and the
table that has the marker is that of the name. Each comprehension becomes a generator, since
symtable leaves out the tables of the others.
"""
import ast
import json
import re
import symtable
import sys
import warnings
from _symtable import CELL, FREE, GLOBAL_EXPLICIT, LOCAL, SCOPE_MASK, SCOPE_OFF


class Marker(ast.NodeTransformer):
    def __init__(self, data):
        self.data = data
        self.lines = [0, 0] + [m.end() for m in re.finditer(rb"\r\n?|\n", data)]
        self.lines[1] = 3 if data.startswith(b"\xef\xbb\xbf") else 0
        self.names = {}  # by offset
        self.pending = []  # the markers that go before the statement

    def start(self, node):
        return self.lines[node.lineno] + node.col_offset

    def end(self, node):
        return self.lines[node.end_lineno] + node.end_col_offset

    def mark(self, name, offset):
        self.names[offset] = name
        return ast.Name(f"marker_{offset}")

    def first(self, name, start):
        """Marks the first word from an offset on that is a name."""
        word = re.compile(rb"#.*|(?<![\w\x80-\xff])(" + name.encode() + rb")(?![\w\x80-\xff])")
        found = next((m for m in word.finditer(self.data, start) if m[1]), None)
        return self.mark(name, found.start()) if found else ast.Constant(0)

    def last(self, name, node):
        return self.mark(name, self.end(node) - len(name.encode()))

    def visit(self, node):
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        outer, self.pending = self.pending, []
        node = super().visit(node)
        markers, self.pending = self.pending, outer
        return [ast.Expr(m) for m in markers] + [node]

    def visit_Name(self, node):
        return ast.Tuple([node, self.mark(node.id, self.start(node))])

    def visit_NamedExpr(self, node):
        target = node.target
        return ast.NamedExpr(target, ast.Tuple([self.visit(node.value), self.mark(target.id, self.start(target))]))

    def single_target(self, node):
        field = "name" if isinstance(node, ast.TypeAlias) else "target"
        target = getattr(node, field)
        self.generic_visit(node)
        if isinstance(target, ast.Name):
            self.pending.append(getattr(node, field).elts[1])
            setattr(node, field, target)
        return node

    visit_AugAssign = single_target

    def visit_AnnAssign(self, node):
        self.single_target(node)
        self.pending.append(node.annotation)  # in a function, it would get no table
        node.annotation = ast.Constant(0)
        return node

    def visit_TypeAlias(self, node):
        return self.with_type_params(self.single_target(node))

    def with_type_params(self, node):
        markers = [self.first(p.name, self.start(p)) for p in node.type_params]
        node.type_params[:0] = [ast.TypeVar(m.id) for m in markers]
        return node

    def parameters(self, args):
        each = [*args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg]
        return [self.mark(a.arg, self.start(a)) for a in each if a]

    def definition(self, node):
        self.pending.append(self.first(node.name, self.start(node)))
        self.generic_visit(node)
        if hasattr(node, "args"):
            node.body += map(ast.Expr, self.parameters(node.args))
        return self.with_type_params(node)

    visit_FunctionDef = visit_AsyncFunctionDef = visit_ClassDef = definition

    def visit_Lambda(self, node):
        self.generic_visit(node)
        return ast.Lambda(node.args, ast.Tuple([node.body, *self.parameters(node.args)]))

    def comprehension(self, node):
        self.generic_visit(node)
        return ast.GeneratorExp(getattr(node, "elt", None) or ast.Tuple([node.key, node.value]), node.generators)

    visit_ListComp = visit_SetComp = visit_DictComp = comprehension

    def fields(self, node):
        self.generic_visit(node)
        return ast.Tuple(list(ast.iter_child_nodes(node)))

    visit_JoinedStr = visit_FormattedValue = visit_TemplateStr = visit_Interpolation = fields

    def visit_ImportFrom(self, node):
        if node.module == "__future__":  # it would leave annotations without tables
            node.module = "future"
        return self.generic_visit(node)

    def visit_alias(self, node):
        if node.asname:
            self.pending.append(self.last(node.asname, node))
        elif node.name != "*":
            self.pending.append(self.mark(node.name.split(".")[0], self.start(node)))
        return node

    def visit_Global(self, node):
        self.pending += [self.first(name, self.start(node)) for name in node.names]
        return node

    visit_Nonlocal = visit_Global

    def visit_ExceptHandler(self, node):
        if node.name:
            self.pending.append(self.first(node.name, self.end(node.type)))
        return self.generic_visit(node)

    def visit_match_case(self, node):
        pattern, node.pattern = node.pattern, None
        for part in ast.walk(pattern):
            if isinstance(part, ast.Name):
                self.pending.append(self.mark(part.id, self.start(part)))
            elif isinstance(part, (ast.MatchAs, ast.MatchStar)) and part.name:
                self.pending.append(self.last(part.name, part))
            elif isinstance(part, ast.MatchMapping) and part.rest:
                after = self.end(part.patterns[-1]) if part.patterns else self.start(part)
                self.pending.append(self.first(part.rest, after))
        self.generic_visit(node)
        node.pattern = pattern
        return node


def variable(name, tables):
    """Describes what a name means in the last of some nested tables."""
    symbols = tables[-1]._table.symbols
    if name.startswith("__") and not name.endswith("__"):
        classes = ["_" + t.get_name().lstrip("_") + name for t in reversed(tables)]
        name = next((each for each in classes if each in symbols), name)
    sees_class = True  # an annotation leaves it to run time whether its class has a name
    for table in reversed(tables[1:]):
        is_own, is_class = table is tables[-1], table.get_type() == "class"
        scope = table._table.symbols.get(name, 0) >> SCOPE_OFF & SCOPE_MASK
        if is_class and not is_own and name == "__class__":
            return {"variable": f"{name} {table.get_id()}"}
        if scope in (LOCAL, CELL) and (sees_class or not is_class):
            return {"variable": f"{name} {table.get_id()}", "note": "class" if is_class else ""}
        if scope == GLOBAL_EXPLICIT and (sees_class or not is_class):
            break
        if is_own and scope != FREE and "__classdict__" not in symbols:
            break
        sees_class = sees_class and table.get_type() not in ("class", "function")
    return {"variable": name}


def answer(source):
    marker = Marker(source.encode())
    symtable.symtable(source.removeprefix("\ufeff"), "", "exec")
    tree = marker.visit(ast.parse(source.removeprefix("\ufeff")))
    names, stack = [], [[symtable.symtable(ast.unparse(ast.fix_missing_locations(tree)), "", "exec")]]
    while stack:
        tables = stack.pop()
        stack += [tables + [child] for child in tables[-1].get_children()]
        for identifier in tables[-1].get_identifiers():
            if (m := re.fullmatch(r"marker_(\d+)", identifier)) and int(m[1]) in marker.names:
                names.append({"offset": int(m[1]), **variable(marker.names[int(m[1])], tables)})
    return sorted(names, key=lambda name: name["offset"])


warnings.simplefilter("ignore")
sys.setrecursionlimit(20000)
for line in sys.stdin:
    try:
        print(json.dumps({"names": answer(json.loads(line)["source"])}), flush=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        print(json.dumps({"error": repr(error)}), flush=True)
