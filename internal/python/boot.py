"""Loads the package novella_worker from memory. worker.go sends this, and then a call that holds the package."""

from __future__ import annotations

import importlib
import importlib.abc
import importlib.machinery
import sys
import types
from collections.abc import Callable

PACKAGE = "novella_worker"


class Sources(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Finds the package's modules, which are on no disk."""

    of_one_worker = True

    def __init__(self, texts: dict[str, str]) -> None:
        self.texts = texts

    def find_spec(self, name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(name, self, is_package=name == PACKAGE) if name in self.texts else None

    def exec_module(self, module: types.ModuleType) -> None:
        file = module.__name__.replace(".", "/") + ".py"
        exec(compile(self.texts[module.__name__], file, "exec"), vars(module))  # noqa: S102 - this is the job.


def load(texts: dict[str, str]) -> None:
    """Makes the package importable. In a browser one interpreter outlives its workers, so what the last one loaded goes."""
    for name, module in list(sys.modules.items()):
        if hasattr(getattr(module, "__loader__", None), "of_one_worker"):
            del sys.modules[name]
    sys.meta_path[:] = [Sources(texts), *(finder for finder in sys.meta_path if not hasattr(finder, "of_one_worker"))]


def connect(send: Callable[[str], str]) -> object:
    """Returns the function that serves a request, for a host in this process. Questions go to send."""
    vars(importlib.import_module(PACKAGE + ".engine"))["send"] = send
    return importlib.import_module(PACKAGE + ".requests").handle
