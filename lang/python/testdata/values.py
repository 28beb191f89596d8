"""Answers with the values of a file's literals and its doc strings as CPython has them, sorted."""

import ast
import json
import struct
import sys
import warnings

DOCUMENTED = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def spell(value):
    match value:
        case str():
            return value.encode("utf-8", "surrogatepass").hex()
        case bytes():
            return value.hex()
        case float():
            return struct.pack(">d", value).hex()
        case complex():
            return spell(value.imag)
        case bool():
            return str(value).lower()
        case int():
            return str(value)
    return ""


def values(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value != "":
            yield f"{type(node.value).__name__} {spell(node.value)}"
        elif isinstance(node, ast.MatchSingleton):
            yield f"{type(node.value).__name__} {spell(node.value)}"
        elif isinstance(node, DOCUMENTED) and (doc := ast.get_docstring(node)) is not None:
            yield f"doc {spell(doc)}"


warnings.simplefilter("ignore")
sys.set_int_max_str_digits(0)
for line in sys.stdin.buffer:
    print(json.dumps(sorted(values(ast.parse(json.loads(line).removeprefix("\ufeff"))))), flush=True)
