"""Prints std.txt, when run by python3.14 -I: a line for each standard module, with the public names that it has.

A submodule has a line with no names. "*" stands for the names of a module that is missing here.
"""
import importlib
import pkgutil
import sys
import warnings

warnings.simplefilter("ignore")
programs = {"antigravity", "idlelib", "this", "turtledemo", "pydoc_data"}


def submodules(name, paths):
    for found in pkgutil.iter_modules(paths):
        if not found.name.startswith("_") and name != "encodings":
            yield f"{name}.{found.name}"
            yield from submodules(f"{name}.{found.name}", [f"{found.module_finder.path}/{found.name}"])


for name in sorted(sys.stdlib_module_names - programs):
    if name.startswith("_"):
        continue
    try:
        module = importlib.import_module(name)
    except ImportError:
        print(name, "*")
        continue
    inner = sorted(submodules(name, getattr(module, "__path__", [])))
    is_own = lambda n: (name, n) == ("os", "path") or not isinstance(getattr(module, n, None), type(sys))
    print(name, *(n for n in dir(module) if not n.startswith("_") and is_own(n)))
    for each in inner:
        print(each)
print("collections.abc")
