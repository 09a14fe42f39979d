"""The engine's objects, functions and variables, as a block sees them."""

from __future__ import annotations

import base64
import builtins
import contextlib
import io
import types
from collections.abc import Mapping

from . import engine, modules
from .stand_ins import READY_MADE, Displayable, Signal


class Record:
    """An object of the engine, such as a character or an action."""

    def __init__(self, kind: str, fields: Mapping[str, object]) -> None:
        vars(self).update(fields, __kind__=kind)

    def __setattr__(self, name: str, value: object) -> None:
        engine.call(setattr, (self, name, value), {})

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return engine.call(self, args, keywords)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(vars(self)["__kind__"])

    def __enter__(self) -> None:
        """Lets a lexer's catch_error() stand in a with statement. An error goes on to stop the story."""

    def __exit__(self, *error: object) -> None:
        pass

    def __mul__(self, other: object) -> object:
        return engine.ask({"op": "multiply"}, (self, other))

    def __repr__(self) -> str:
        return str(engine.call(str, (self,), {}))


class Function:
    """A function of the engine, or one that the built-in evaluator made."""

    def __init__(self, reference: list[str], parts: list[object]) -> None:
        self.reference, self.parts, self.__name__ = reference, parts, reference[1]

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return engine.call(self, args, keywords)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.__name__)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, Record) and vars(value)["__kind__"] == self.__name__

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Displayable,)


class Scope(dict[str, object]):
    """One namespace of the story. As the built-ins of a block, it fetches what the block lacks."""

    def __init__(self, name: str) -> None:
        super().__init__(__import__=modules.import_module, __build_class__=builtins.__build_class__, __signal__=Signal)
        self.prefix = "" if name == "store" else name + "."
        self.variables: dict[str, object] = {"__builtins__": self, "__name__": "store" if name == "store" else "store." + name}
        self.seen: dict[str, object] = {}  # The variables as the engine has them.
        self.absent: set[str] = set()

    def read(self, name: str) -> object:
        if name not in self.variables and name not in self.seen and name not in self.absent and self.shares(name, None):
            engine.fetch(self, name)
        return self.variables[name] if name in self.variables else READY_MADE[self.prefix + name]

    def __missing__(self, name: str) -> object:
        if name in vars(builtins) and engine.on_other_thread():  # It cannot ask whether the story has the name.
            return vars(builtins)[name]
        try:
            return self.read(name)
        except KeyError:
            return self.everything if name == "globals" else self.beyond(name)

    def beyond(self, name: str) -> object:
        return scope("store")[name] if self.prefix else vars(builtins)[name]

    def shares(self, name: str, value: object) -> bool:
        """Says whether a variable is the story's."""
        return name not in ("__builtins__", "__name__", "__annotations__")

    def everything(self) -> dict[str, object]:
        for whole in engine.ask({"op": "names"}):
            name = whole.removeprefix(self.prefix)
            if whole.startswith(self.prefix) and "." not in name and name not in self.variables and name not in self.seen:
                engine.fetch(self, name)
        return self.variables

    def drop(self, name: str) -> None:
        self.seen.pop(name, None)
        self.variables.pop(name, None)
        self.absent.discard(name)

    def forget(self) -> None:
        for name in {*self.seen, *self.absent}:
            if name in self.seen or name not in self.variables:  # Or else it is not shared.
                self.drop(name)


class ModuleScope(Scope):
    """The variables of one of the game's modules, which the story holds as _python.MODULE.NAME."""

    def __init__(self, module: types.ModuleType) -> None:
        super().__init__("_python." + module.__name__)
        self.variables = vars(module)
        scopes[self.prefix[:-1]] = self

    def beyond(self, name: str) -> object:
        return vars(builtins)[name]

    def shares(self, name: str, value: object) -> bool:
        return not name.startswith("_") and not isinstance(value, types.ModuleType)


class GameModule(types.ModuleType):
    """A module whose variables may have to be fetched."""

    def __getattr__(self, name: str) -> object:
        variables = vars(self).get("__builtins__")
        if isinstance(variables, ModuleScope) and variables.shares(name, None):
            with contextlib.suppress(KeyError):
                return variables.read(name)
        raise AttributeError(f"module '{self.__name__}' has no attribute '{name}'")

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        super().__delattr__(name)


class Namespace(types.ModuleType):
    """A namespace of the story as a module: store, persistent, renpy."""

    def __getattr__(self, name: str) -> object:
        try:
            if not name.startswith("__"):
                return scope(self.__name__).read(name)
        except KeyError:
            pass
        raise AttributeError(f"module '{self.__name__}' has no attribute '{name}'")

    def __setattr__(self, name: str, value: object) -> None:
        scope(self.__name__).variables[name] = value

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        del scope(self.__name__).variables[name]

    def __call__(self, /, *args: object, **keywords: object) -> object:
        """The name random is a namespace and a function at once."""
        return engine.call(self, args, keywords)


scopes: dict[str, Scope] = {}


def scope(name: str) -> Scope:
    if name not in scopes:
        scopes[name] = Scope(name)
    return scopes[name]


def is_own_function(obj: object) -> bool:
    return isinstance(obj, types.FunctionType) and isinstance(obj.__globals__.get("__builtins__"), Scope)


def open_file(fn: str, encoding: str | None = None) -> io.BytesIO | io.TextIOWrapper:
    """Opens one of the game's files, which need not be on a disk."""
    file = io.BytesIO(base64.b64decode(str(engine.call(scope("renpy").read("_read_file"), (fn,), {}))))
    return io.TextIOWrapper(file, encoding, "surrogateescape") if encoding else file


READY_MADE["renpy.open_file"] = READY_MADE["renpy.file"] = open_file
