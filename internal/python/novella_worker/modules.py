"""Imports: the engine's namespaces, the game's own files, and then Python's library."""

from __future__ import annotations

import ast
import builtins
import importlib.abc
import importlib.machinery
import types
from collections.abc import Iterable
from typing import Any

from . import blocks, chance, names, proxies
from .stand_ins import PLACEHOLDER, Signal


class GameFiles(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Finds modules among the game's files, which need not be on a disk."""

    of_one_worker = True  # So boot.py clears it away.

    def __init__(self, sources: Iterable[dict[str, Any]]) -> None:
        self.sources = {source["name"]: source for source in sources}
        self.packages = {name[:i] for name in self.sources for i, letter in enumerate(name) if letter == "."}
        self.packages |= {name for name, source in self.sources.items() if source["file"].endswith("/__init__.py")}

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name not in self.sources and name not in self.packages:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name in self.packages)

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> types.ModuleType:
        return proxies.GameModule(spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        name = module.__name__
        source = self.sources.get(name)
        if source is None:  # A folder with no __init__.py.
            return
        names.game_modules.add(name)
        blocks.files.add(source["file"])
        tree = ast.fix_missing_locations(blocks.Rewriter().visit(ast.parse(source["text"], source["file"])))
        module.__file__ = source["file"]
        # One that is first imported in play would lose its variables to a rollback, and never run again.
        if source["saved"] and names.defining:
            vars(module)["__builtins__"] = proxies.ModuleScope(module)
        else:
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": import_module, "__signal__": Signal}
        exec(compile(tree, source["file"], "exec", dont_inherit=True), vars(module))  # noqa: S102 - this is the job.
        for member in vars(module).values() if names.defining else ():
            if isinstance(member, (type, types.FunctionType)) and member.__module__ == name:
                names.name_of(member)


def import_module(name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> object:
    if level:
        return __import__(name, scope, local, fromlist or (), level)
    top = name.partition(".")[0]
    if top in ("pygame", "pygame_sdl2") or name.startswith(("renpy.display", "renpy.text")) and fromlist:
        return PLACEHOLDER
    if top in ("renpy", "store"):
        path = name.replace("renpy.exports", "renpy").replace("renpy.store", "store").replace("renpy.config", "config")
        return proxies.Namespace(path.removeprefix("store.") if fromlist else top)
    return chance.module if name == "random" else __import__(name, scope, local, fromlist or ())


def imported(module: str, name: str) -> object:
    found = import_module(module, fromlist=[name or "__name__"])
    return getattr(found, name, None) if name else found


def builtin(name: str) -> object:
    """Returns a built-in, or a member of a module, that the built-in evaluator lacks."""
    module, _, member = name.rpartition(".")
    return getattr(import_module(module, fromlist=[member]), member) if module else proxies.scope("store")[name]
