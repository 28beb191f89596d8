"""Answers each line {"Text": ...} with CPython's tree of that text, or with null for a syntax error."""
import ast
import json
import sys
import warnings

warnings.simplefilter("ignore")
sys.setrecursionlimit(20000)


def node(kind, parts):
    return {"K": kind, "P": [tree(part) for part in parts]}


def tree(n):
    match n:
        case list():
            return node("[]", [each for each in n if not isinstance(each, ast.Pass)])
        case ast.Name(id=name) | str(name):
            return {"K": "name " + name}
        case ast.Constant(value=value):
            return {"K": "constant " + (hex(value) if isinstance(value, int) else ascii(value))}
        case ast.Call():
            return node("Call", [n.func, sorted(n.args + n.keywords, key=lambda a: (a.lineno, a.col_offset))])
        case ast.BoolOp(values=[*left, right]) if len(left) > 1:
            return tree(ast.BoolOp(n.op, [ast.BoolOp(n.op, left), right]))
        case ast.If(orelse=[]):
            return node("If", [n.test, n.body])
        case ast.arguments(posonlyargs=[], args=[only], kwonlyargs=[], vararg=None, kwarg=None, defaults=[default]):
            return node("[]", [[only, default]])
        case ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], vararg=only, kwarg=None) if only:
            return node("[]", [["*", only]])
        case ast.arguments(posonlyargs=[], args=[], kwonlyargs=[], vararg=None, kwarg=only) if only:
            return node("[]", [["**", only]])
        case ast.arguments(posonlyargs=[], args=[only], kwonlyargs=[], vararg=None, kwarg=None):
            return node("[]", [only.arg if only.annotation is None else only])
        case ast.Expr():
            return node("statement", [n.value])
        case ast.AST():
            return node(type(n).__name__, [value for field, value in ast.iter_fields(n) if field != "ctx"])
        case _:
            return {"K": repr(n)}


for line in sys.stdin:
    try:
        print(json.dumps(tree(ast.parse(json.loads(line)["Text"].removeprefix("\ufeff")).body)), flush=True)
    except (SyntaxError, ValueError):
        print("null", flush=True)
