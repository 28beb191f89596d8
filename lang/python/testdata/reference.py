"""Answers the questions of package reference with CPython's parser."""

import ast
import json
import re
import sys
import warnings

BOM = "\ufeff"


def nodes_of(tree, source):
    """Yields each statement and expression, but for the text within f-strings.

    CPython joins that text with the strings beside it, and makes it up for "=".
    """
    starts = [0] + [m.end() for m in re.finditer(rb"\r\n|\r|\n", source)]
    starts[0] = len(BOM.encode()) if source.startswith(BOM.encode()) else 0
    texts = set()
    for node in ast.walk(tree):
        if isinstance(node, (ast.JoinedStr, ast.TemplateStr)):
            texts.update(value for value in node.values if isinstance(value, ast.Constant))
        if isinstance(node, (ast.stmt, ast.expr)) and node not in texts:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset
            yield {"kind": type(node).__name__, "start": start, "end": end}


def answer(question):
    try:
        tree = ast.parse(question["text"].removeprefix(BOM))
    except (SyntaxError, ValueError) as error:
        return {"error": str(error)}
    return {"nodes": list(nodes_of(tree, question["text"].encode())) if question["nodes"] else []}


warnings.simplefilter("ignore")
for line in sys.stdin.buffer:
    print(json.dumps(answer(json.loads(line))), flush=True)
