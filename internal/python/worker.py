"""Runs a game's Python for Novella, as a child process or under Pyodide.

The engine owns all data. This side keeps mirrors of the variables and objects that
it has been shown, and reports what has changed in them whenever control goes back.
The messages are described in wire.go.
"""

from __future__ import annotations

import ast
import base64
import builtins
import collections
import enum
import io
import json
import math
import operator
import os
import pickle
import random
import sys
import threading
import time
import traceback
import types
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

Message = dict[str, Any]

# Sends the engine a question and returns its answer. The host sets it.
send: Callable[[str], str]

# What a pickle may name, beside the game's own classes and the built-in exceptions.
ALLOWED = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list object range set slice str tuple",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "random": "Random",
    "re": "_compile",
    "types": "SimpleNamespace",
    "uuid": "UUID",
}
CONTAINERS: dict[str, type] = {"list": list, "dict": dict, "set": set, "cell": types.CellType}
KINDS = {cls: kind for kind, cls in CONTAINERS.items()}
MAX_TRANSIENTS = 4096


class Signal(BaseException):
    """The story leaves the block: it waits for the player, jumps or ends."""


class Placeholder:
    """Stands for drawing code, which never runs: every use gives itself."""

    def __getattr__(self, name: str) -> Placeholder:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **keywords: object) -> Placeholder:
        return self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Displayable,)


class Displayable:
    """The base of a custom displayable, which the engine draws as a placeholder."""

    def __init__(self, *args: object, **properties: object) -> None:
        pass


PLACEHOLDER = Placeholder()
BASES = {name: type(name, (), {"__module__": "store"}) for name in ("Action", "BarValue", "InputValue", "NoRollback")}
# Names that the engine leaves to this side.
READY_MADE: dict[str, object] = {
    **BASES,
    "true": True,
    "false": False,
    "none": None,
    **{f"python_{cls.__name__}": cls for cls in (object, list, dict, set)},
    **{f"renpy.TEXT_{name}": i + 1 for i, name in enumerate(("TEXT", "TAG", "PARAGRAPH", "DISPLAYABLE"))},
    **{f"renpy.{name}": PLACEHOLDER for name in ("Container", "Render", "display", "render", "redraw", "text")},
    "renpy.Displayable": Displayable,
    "renpy.IgnoreEvent": type("IgnoreEvent", (Exception,), {}),
    "ui.Action": BASES["Action"],
}


class Record:
    """An object of the engine, such as a character or an action."""

    def __init__(self, kind: str, fields: Mapping[str, object]) -> None:
        vars(self).update(fields, __kind__=kind)

    def __setattr__(self, name: str, value: object) -> None:
        worker.call(setattr, (self, name, value), {})

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return worker.call(self, args, keywords)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(vars(self)["__kind__"])

    def __enter__(self) -> None:
        """Lets a lexer's catch_error() stand in a with statement. An error goes on to stop the story."""

    def __exit__(self, *error: object) -> None:
        pass

    def __mul__(self, other: object) -> object:
        return worker.ask({"op": "multiply"}, (self, other))

    def __repr__(self) -> str:
        return str(worker.call(str, (self,), {}))


class Function:
    """A function of the engine, or one that the built-in evaluator made."""

    def __init__(self, reference: list[str], parts: list[object]) -> None:
        self.reference, self.parts, self.__name__ = reference, parts, reference[1]

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return worker.call(self, args, keywords)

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
        super().__init__(__import__=worker.import_module, __build_class__=builtins.__build_class__, __signal__=Signal)
        self.prefix = "" if name == "store" else name + "."
        self.seen: dict[str, object] = {"__builtins__": self, "__name__": "store" if name == "store" else "store." + name}
        self.variables = dict(self.seen)
        self.absent: set[str] = set()

    def read(self, name: str) -> object:
        if name not in self.variables and name not in self.seen and name not in self.absent:
            worker.fetch(self, name)
        return self.variables[name] if name in self.variables else READY_MADE[self.prefix + name]

    def __missing__(self, name: str) -> object:
        try:
            return self.read(name)
        except KeyError:
            if self.prefix:
                return worker.scope("store")[name]
            return self.everything if name == "globals" else vars(builtins)[name]

    def everything(self) -> dict[str, object]:
        for name in worker.ask({"op": "names"}):
            if "." not in name and name not in self.variables and name not in self.seen:
                worker.fetch(self, name)
        return self.variables

    def drop(self, name: str) -> None:
        self.seen.pop(name, None)
        self.variables.pop(name, None)
        self.absent.discard(name)


class Namespace(types.ModuleType):
    """A namespace of the story as a module: store, persistent, renpy."""

    def __getattr__(self, name: str) -> object:
        try:
            if not name.startswith("__"):
                return worker.scope(self.__name__).read(name)
        except KeyError:
            pass
        raise AttributeError(f"module '{self.__name__}' has no attribute '{name}'")

    def __setattr__(self, name: str, value: object) -> None:
        worker.scope(self.__name__).variables[name] = value

    def __delattr__(self, name: str) -> None:
        getattr(self, name)
        del worker.scope(self.__name__).variables[name]


class StoryRandom(random.Random):
    """Seeds itself from the story's generator in each request, so that draws are replayed."""

    seeded = False

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.seeded, self.gauss_next = a is not None, None
        super().seed(a or 0, version)

    def prepare(self) -> None:
        if not self.seeded:
            self.seed(worker.ask({"op": "random"}))

    def random(self) -> float:
        self.prepare()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.prepare()
        return super().getrandbits(k)


class RandomModule(types.ModuleType):
    """The module random, which is also the story's function of that name."""

    def __getattr__(self, name: str) -> object:
        found = getattr(random, name)
        return getattr(worker.random, name) if isinstance(getattr(found, "__self__", None), random.Random) else found

    def __call__(self, *args: object) -> object:
        return worker.call(Namespace("random"), args, {})


class Rewriter(ast.NodeTransformer):
    """Fits a block to variables that are fetched on use, and to signals that nothing may catch."""

    def visit_Delete(self, node: ast.Delete) -> list[ast.stmt]:
        names = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Del)]
        return [*(ast.copy_location(ast.Expr(ast.Name(name, ast.Load())), node) for name in names), node]

    def visit_Try(self, node: ast.Try) -> ast.Try:
        self.generic_visit(node)
        node.handlers.insert(0, ast.ExceptHandler(ast.Name("__signal__", ast.Load()), None, [ast.Raise()]))
        return node


class Inert:
    """What each class in a pickle stands for while the pickle is checked."""

    def __new__(cls, *args: object, **keywords: object) -> Any:
        return object.__new__(cls)

    def accept(self, first: object, second: object = None) -> None:
        pass

    __setstate__ = __setitem__ = append = extend = add = accept


class Unpickler(pickle.Unpickler):
    """Admits only the allowed types. Without parts it runs nothing, and only checks."""

    def __init__(self, data: str, parts: Sequence[object] | None) -> None:
        super().__init__(io.BytesIO(base64.b64decode(data, validate=True)))
        self.parts = parts

    def find_class(self, module: str, name: str) -> Any:
        found = vars(builtins).get(name) if module == "builtins" else None
        is_exception = isinstance(found, type) and issubclass(found, Exception)
        if name not in ALLOWED.get(module, "").split() and not is_exception:
            raise pickle.UnpicklingError(f"{module}.{name} is not among the types that a save may hold")
        return Inert if self.parts is None else super().find_class(module, name)

    def persistent_load(self, pid: Any) -> Any:
        if isinstance(pid, int):  # A check fails if the pickle goes on to call or change it.
            return None if self.parts is None else self.parts[pid]
        if pid not in worker.classes:
            raise pickle.UnpicklingError(f"{str(pid).partition('#')[0]} is not a class that an init python block defines")
        return Inert if self.parts is None else worker.classes[pid]


class Pickler(pickle.Pickler):
    """Pickles one object. What has an identity of its own is left to parts."""

    def __init__(self, root: object) -> None:
        self.out = io.BytesIO()
        super().__init__(self.out, protocol=4)
        self.parts: list[object] = []
        self.begun = isinstance(root, type)
        self.dump(root)
        self.data = base64.b64encode(self.out.getvalue()).decode()

    def persistent_id(self, obj: object) -> object:
        if not self.begun:
            self.begun = True
        elif isinstance(obj, type):
            return worker.name_of(obj) if is_own(obj) else None
        elif worker.stands_apart(obj):
            self.parts.append(obj)
            return len(self.parts) - 1
        return None

    def reducer_override(self, obj: object) -> Any:
        return (type(obj), (obj.value,)) if isinstance(obj, enum.Enum) else NotImplemented


def is_own(cls: type) -> bool:
    return cls.__module__.partition(".")[0] == "store" or cls is Displayable


def form_of(cls: type) -> str:
    """Says how objects of a class are held: by their attributes, as a pickle that changes, or as one that does not."""
    if issubclass(cls, (list, dict, set, collections.deque, bytearray, random.Random)):
        return "box"
    if cls is types.SimpleNamespace:
        return "instance"
    if not is_own(cls) or issubclass(cls, (tuple, str, int, float, bytes, frozenset, enum.Enum, BaseException)):
        return "value"
    special = ("__slots__", "__getstate__", "__reduce__", "__reduce_ex__", "__getattribute__")
    plain = all(name not in vars(base) for base in cls.__mro__ if is_own(base) for name in special)
    return "instance" if plain else "box"


def blank(cls: Any) -> object:
    """Returns an object of a class without running any of the game's code."""
    return next(base for base in cls.__mro__ if not is_own(base)).__new__(cls)


def overwrite(old: Any, new: Any) -> None:
    """Makes one object like another of its class, keeping its identity."""
    if isinstance(old, collections.deque):
        collections.deque.__init__(old, new, new.maxlen)
    elif isinstance(old, random.Random):
        old.setstate(new.getstate())
    containers: tuple[Any, ...] = (list, bytearray, set, collections.OrderedDict, dict)
    for cls in [cls for cls in containers if isinstance(old, cls)][:1]:
        cls.clear(old)
        cls.__init__(old, new.items() if isinstance(new, dict) else new)
    for base in type(old).__mro__:
        for slot in vars(base).values():
            if isinstance(slot, types.MemberDescriptorType) and slot.__name__[:2] != "__" and hasattr(new, slot.__name__):
                slot.__set__(old, slot.__get__(new))
    if hasattr(old, "__dict__"):
        vars(old).clear()
        vars(old).update(vars(new))


def builtin(name: str) -> object:
    """Returns a built-in, or a member of a module, that the built-in evaluator lacks."""
    module, _, member = name.rpartition(".")
    return getattr(worker.import_module(module), member) if module else worker.scope("store")[name]


def class_data(cls: type) -> dict[str, object]:
    if issubclass(cls, (enum.Enum, tuple)):
        return {}
    return {k: v for k, v in vars(cls).items() if not k.startswith(("__", "_abc_")) and not hasattr(type(v), "__get__")}


class Mirror:
    """An object that the engine holds too, with its contents as both last agreed."""

    def __init__(self, obj: Any, number: int, form: str, variable: str) -> None:
        self.obj, self.number, self.form = obj, number, form
        self.kind = {"instance": "dict", "class": "dict", "box": "cell"}.get(form, form)
        self.variable = variable  # Through which it was reached, for messages.
        self.agreed: list[Any] | None = None

    def contents(self) -> list[Any]:
        """Returns the items, the keys and then the values, or a pickle and its parts."""
        obj, form = self.obj, self.form
        if form in ("list", "set"):
            return [*obj]
        if form == "cell":
            return [] if obj == types.CellType() else [obj.cell_contents]
        if form == "box":
            return worker.pickled(obj)
        entries = obj if form == "dict" else vars(obj) if form == "instance" else class_data(obj)
        return [*entries, *entries.values()]

    def fill(self, items: list[Any]) -> None:
        obj, form = self.obj, self.form
        entries = zip(items, items[len(items) // 2 :])
        if form == "list":
            obj[:] = items
        elif form == "cell" and items:
            obj.cell_contents = items[0]
        elif form == "cell":
            del obj.cell_contents
        elif form == "box":
            overwrite(obj, items[0])
        elif form == "class":
            for name in class_data(obj):
                type.__delattr__(obj, name)
            for name, value in entries:
                type.__setattr__(obj, name, value)
        else:
            target = vars(obj) if form == "instance" else obj
            target.clear()
            target.update(items if form == "set" else entries)


class Worker:
    """Serves the engine's requests."""

    def __init__(self) -> None:
        self.scopes: dict[str, Scope] = {}
        self.mirrors: dict[int, Mirror] = {}  # By number.
        self.mirrored: dict[int, Mirror] = {}  # By id().
        self.fresh: list[Mirror] = []
        self.last_number = 0
        self.lasting: set[int] | None = None  # The mirrors that the definitions made; None while they run.
        self.classes: dict[str, type] = {}
        self.constants: dict[str, object] = {}
        self.names: dict[int, str] = {}  # Of classes and constants, by id().
        self.transients: dict[int, object] = {}
        self.last_transient = 0
        self.functions: dict[str, object] = {}  # Made in play, by their encoding.
        self.code: dict[str, types.CodeType] = {}
        self.code_names: dict[types.CodeType, str] = {}
        self.compiled: dict[object, types.CodeType] = {}
        self.imports: set[tuple[str, str]] = set()
        self.files: set[str] = set()
        self.checked: set[str] = set()
        self.variable = ""  # Being encoded or decoded.
        self.faults: list[str] = []
        self.midway = False  # The block that is being reported on goes on.
        self.random = StoryRandom()
        self.random_module = RandomModule("random")

    def scope(self, name: str) -> Scope:
        if name not in self.scopes:
            self.scopes[name] = Scope(name)
        return self.scopes[name]

    def import_module(self, name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> object:
        top = name.partition(".")[0]
        if top in ("pygame", "pygame_sdl2") or name.startswith(("renpy.display", "renpy.text")) and fromlist:
            return PLACEHOLDER
        if top in ("renpy", "store"):
            path = name.replace("renpy.exports", "renpy").replace("renpy.store", "store").replace("renpy.config", "config")
            return Namespace(path.removeprefix("store.") if fromlist else top)
        return self.random_module if name == "random" else __import__(name, scope, local, fromlist or (), level)

    # Values on their way to the engine.

    def name_of(self, obj: Any) -> str:
        """Names code or a constant. What the definitions named is found again in another run."""
        if id(obj) not in self.names:
            name = base = getattr(obj, "__qualname__", None) if callable(obj) else None
            if not isinstance(name, str):
                name = base = self.variable or type(obj).__name__
            count = 1
            while name in self.constants:
                count += 1
                name = f"{base}#{count}"
            self.names[id(obj)], self.constants[name] = name, obj
            if isinstance(obj, type) and is_own(obj) and self.lasting is None:
                self.classes[name] = obj
        return self.names[id(obj)]

    def is_own_function(self, obj: object) -> bool:
        return isinstance(obj, types.FunctionType) and isinstance(obj.__globals__.get("__builtins__"), Scope)

    def stands_apart(self, obj: object) -> bool:
        if id(obj) in self.mirrored or id(obj) in self.names:
            return True
        if type(obj) in KINDS:  # One that nothing else knows may be a by-product of pickling.
            return False
        apart = (Record, Function, types.ModuleType, types.MethodType)
        return isinstance(obj, apart) or self.is_own_function(obj) or form_of(type(obj)) != "value"

    def check(self, data: str) -> None:
        if data not in self.checked:
            Unpickler(data, None).load()
            if len(self.checked) > MAX_TRANSIENTS:
                self.checked.clear()
            self.checked.add(data)

    def pickled(self, obj: object) -> list[Any]:
        """Returns a pickle that would load and its parts, or else None and the reason."""
        try:
            pickler = Pickler(obj)
            self.check(pickler.data)
        except Exception as error:  # noqa: BLE001 - pickling runs the game's own code.
            return [None, str(error)]
        return [pickler.data, *pickler.parts]

    def mirror(self, obj: object, form: str) -> list[object]:
        if id(obj) not in self.mirrored:
            self.last_number -= 1
            self.fresh.append(self.add_mirror(obj, self.last_number, form))
        mirror = self.mirrored[id(obj)]
        mirror.variable = mirror.variable or self.variable
        return [mirror.kind, mirror.number]

    def add_mirror(self, obj: object, number: int, form: str) -> Mirror:
        mirror = self.mirrors[number] = self.mirrored[id(obj)] = Mirror(obj, number, form, self.variable)
        return mirror

    def encode_all(self, items: Iterable[object]) -> list[object]:
        return [self.encode(item) for item in items]

    def encode(self, obj: Any) -> object:
        cls = type(obj)
        if obj is None or cls is bool or cls is str or cls is int and -(2**63) <= obj < 2**63:
            return obj
        if cls is float:
            return obj if math.isfinite(obj) else ["float", repr(obj)]
        if cls in KINDS:
            return self.mirror(obj, KINDS[cls])
        if cls is tuple or cls is frozenset:
            return [cls.__name__, *self.encode_all(obj)]
        if cls is range and max(map(abs, (obj.start, obj.stop, obj.step))) < 2**63:
            return ["range", obj.start, obj.stop, obj.step]
        if cls is Namespace:
            return ["namespace", obj.__name__]
        if cls is Record:
            fields = dict(vars(obj))
            return ["record", fields.pop("__kind__"), *self.encode_all([*fields, *fields.values()])]
        if cls is Function:
            return ["function", *obj.reference, *self.encode_all(obj.parts)]
        if isinstance(obj, (type, types.BuiltinFunctionType)) and vars(builtins).get(name := obj.__name__) is obj:
            return ["builtin", name]
        form, data, parts = self.describe(obj)
        if form == "transient" and self.variable and self.midway:
            return None  # The block may wait for the player, who may save.
        wire = ["foreign", form, cls.__name__, data, *parts]
        if form == "function":
            self.functions.setdefault(repr(wire), obj)
        return wire

    def describe(self, obj: Any) -> tuple[str, str, list[object]]:
        """Returns the form, the pickle and the parts of an object that only Python has."""
        defining, cls = self.lasting is None, type(obj)
        if isinstance(obj, type) and is_own(obj) and self.name_of(obj) in self.classes:
            return "class", Pickler(obj).data, [self.mirror(obj, "class")]
        if id(obj) in self.names or defining and (cls is object or self.is_own_function(obj)):
            return "constant", Pickler(self.name_of(obj)).data, []
        if cls is types.FunctionType and obj.__code__ in self.code_names:
            place = (self.code_names[obj.__code__], obj.__globals__["__name__"])
            keywords = tuple((obj.__kwdefaults__ or {}).items())
            return "function", Pickler(place).data, self.encode_all((obj.__defaults__, keywords, obj.__closure__))
        if cls in (types.MethodType, types.BuiltinMethodType) and not isinstance(obj.__self__, (types.ModuleType, Scope)):
            return "method", Pickler(obj.__name__).data, [self.encode(obj.__self__)]
        form = form_of(cls)
        data, *parts = self.pickled(obj if form == "value" else cls)
        if data is not None and form == "value":
            return form, data, self.encode_all(parts)
        if data is not None:
            return form, data, [self.mirror(obj, form)]
        if defining:
            return "constant", Pickler(self.name_of(obj)).data, []
        for module, name in sorted(self.imports):
            if module in sys.modules and self.imported(module, name) is obj:
                return "import", Pickler((module, name)).data, []
        return self.transient(obj, parts[0])

    def imported(self, module: str, name: str) -> object:
        found = self.import_module(module, fromlist=[name or "__name__"])
        return getattr(found, name, None) if name else found

    def transient(self, obj: object, reason: str) -> tuple[str, str, list[object]]:
        """Lends the engine an object that cannot be saved, which is a fault if a variable holds it."""
        if self.variable:
            self.faults.append(f"'{self.variable}' holds a {type(obj).__name__} object, which cannot be saved: {reason}")
        self.last_transient += 1
        self.transients[self.last_transient] = obj
        self.transients.pop(self.last_transient - MAX_TRANSIENTS, None)
        return "transient", Pickler(self.last_transient).data, []

    def report(self, message: Message, final: bool) -> str:
        """Adds to a message all that has changed. A fault counts only if it outlasts the block."""
        self.faults, self.midway = [], not final
        variables: list[list[object]] = []
        for scope in list(self.scopes.values()):
            for name in [name for name in scope.seen if name not in scope.variables]:
                del scope.seen[name]
                variables.append([scope.prefix + name])
            for name, value in list(scope.variables.items()):
                if scope.seen.get(name, scope) is value or name == "__annotations__":
                    continue
                if isinstance(value, io.IOBase) and value.closed:  # Left over from a with statement.
                    value = scope.variables[name] = None
                self.variable, faults = scope.prefix + name, len(self.faults)
                variables.append([self.variable, self.encode(value)])
                scope.seen[name] = value if final or len(self.faults) == faults else self
        # A box goes last, since its pickle depends on which lists and dicts are mirrored.
        known = sorted((m for m in self.mirrors.values() if m.agreed is not None), key=lambda m: m.form == "box")
        objects = [*self.changes(self.take_fresh(), final), *self.changes(known, final), *self.changes(self.take_fresh(), final)]
        self.variable = ""
        if final and self.faults and "error" not in message:
            message["error"] = {"kind": "PicklingError", "message": self.faults[0]}
        return json.dumps({**message, "variables": variables, "objects": objects})

    def take_fresh(self) -> Iterator[Mirror]:
        while self.fresh:
            yield self.fresh.pop()

    def changes(self, mirrors: Iterable[Mirror], final: bool) -> Iterator[object]:
        for mirror in mirrors:
            items, agreed = mirror.contents(), mirror.agreed
            if agreed is not None and len(items) == len(agreed):
                if mirror.form == "box" and items[0] == agreed[0]:
                    items[0] = agreed[0]
                if all(map(operator.is_, items, agreed)):
                    continue
            self.variable, faults = mirror.variable, len(self.faults)
            if mirror.form != "box":
                wire = self.encode_all(items)
            else:
                held = ("value", items[0], self.encode_all(items[1:])) if items[0] else self.transient(mirror.obj, items[1])
                wire = [["foreign", held[0], type(mirror.obj).__name__, held[1], *held[2]]]
            mirror.agreed = items if final or len(self.faults) == faults else [mirror]
            yield [mirror.kind, mirror.number, *wire]

    # Values on their way from the engine.

    def decode_all(self, wires: Iterable[Any]) -> list[Any]:
        return [self.decode(wire) for wire in wires]

    def decode(self, wire: Any) -> Any:
        if type(wire) is not list:  # Games compare text with `is`, which works for literals in Ren'Py.
            return sys.intern(wire) if type(wire) is str and wire.isidentifier() else wire
        tag, *rest = wire
        if tag in CONTAINERS:
            return (self.mirrors.get(rest[0]) or self.add_mirror(CONTAINERS[tag](), rest[0], tag)).obj
        if tag == "foreign":
            return self.restore(wire)
        if tag == "record":
            items = self.decode_all(rest[1:])
            return Record(rest[0], dict(zip(items, items[len(items) // 2 :])))
        if tag == "function":
            return Function(rest[:3], self.decode_all(rest[3:]))
        if tag == "builtin":
            return vars(builtins).get(rest[0]) or Function(["builtin_function_or_method", rest[0], ""], [])
        if tag == "namespace":
            return Namespace(rest[0])
        if tag in ("float", "range"):
            return vars(builtins)[tag](*rest)
        return vars(builtins)["iter" if tag == "iterator" else tag](self.decode_all(rest))

    def restore(self, wire: list[Any]) -> object:
        _, form, _, data, *parts = wire
        self.check(data)
        if form in ("instance", "box"):
            number = parts[0][1]
            return (self.mirrors.get(number) or self.add_mirror(blank(Unpickler(data, ()).load()), number, form)).obj
        parts = self.decode_all(parts)
        held = Unpickler(data, parts).load()
        if form in ("value", "class"):
            return held
        if form == "constant" and held in self.constants:
            return self.constants[held]
        if form == "transient" and held in self.transients:
            return self.transients[held]
        if form == "import" and held in self.imports:
            return self.imported(*held)
        if form == "method" and not held.startswith("__") and not isinstance(parts[0], types.ModuleType):
            method = getattr(parts[0], held, None)
            if isinstance(method, (types.MethodType, types.BuiltinMethodType)):
                return method
        if form == "function":
            code = self.code.get(held[0]) or self.code.get(held[0].partition(" ")[0])
            if code is not None and len(code.co_freevars) == len(parts[2] or ()):
                variables = self.scope(held[1].removeprefix("store.")).variables
                function = types.FunctionType(code, variables, None, parts[0], parts[2])
                function.__kwdefaults__ = dict(parts[1])
                return self.functions.setdefault(repr(wire), function)
        return Function(["function", str(held), "gone"], [])  # Calling it says that it is no longer in the game.

    def receive(self, message: Message) -> Any:
        """Brings the mirrors up to date, and returns the message's value."""
        if message.get("forget"):
            self.mirrors = {n: mirror for n, mirror in self.mirrors.items() if n in (self.lasting or ())}
            self.mirrored = {id(mirror.obj): mirror for mirror in self.mirrors.values()}
            self.functions.clear()
            for scope in self.scopes.values():
                for name in {*scope.variables, *scope.seen, *scope.absent} - {"__builtins__", "__name__"}:
                    scope.drop(name)
        for stale in message.get("stale", ()):
            namespace, _, name = stale.rpartition(".")
            self.scope(namespace or "store").drop(name)
        value, filled = self.decode(message.get("value")), []
        for _, number, *items in message.get("objects", ()):
            mirror = self.mirrors[number]
            decoded = self.decode_all(items[0][4:] if mirror.form == "box" else items)  # Which makes what they refer to.
            filled.append((mirror, items if mirror.form == "box" else decoded))
        # Keys are hashed once their attributes are there.
        for mirror, items in sorted(filled, key=lambda pair: {"dict": 1, "set": 1, "box": 2}.get(pair[0].form, 0)):
            mirror.fill(self.decode_all(items) if mirror.form == "box" else items)
        for mirror, _ in filled:
            mirror.agreed = mirror.contents()
        return value

    # Questions for the engine.

    def fetch(self, scope: Scope, name: str) -> None:
        answer = json.loads(send(json.dumps({"op": "get", "name": scope.prefix + name})))
        outer, self.variable = self.variable, scope.prefix + name
        try:
            value = self.receive(answer)
        finally:
            self.variable = outer
        if answer.get("missing"):
            scope.absent.add(name)
        else:
            scope.variables[name] = scope.seen[name] = value

    def ask(self, question: Message, value: object = None) -> Any:
        question["value"] = self.encode(value)
        answer = json.loads(send(self.report(question, final=False)))
        result = self.receive(answer)
        if answer.get("signal"):
            raise Signal
        if "error" in answer:
            kind = vars(builtins).get(answer["error"]["kind"])
            raise (kind if isinstance(kind, type) and issubclass(kind, Exception) else Exception)(answer["error"]["message"])
        return result

    def call(self, function: object, args: tuple[object, ...], keywords: Mapping[str, object]) -> object:
        return self.ask({"op": "call"}, (function, args, Record("", keywords)))

    # Requests from the engine.

    def compile(self, block: Message, local_names: tuple[str, ...] | None = None) -> types.CodeType:
        """Compiles a block at its place in its file. Given the names of locals, it becomes a function of them."""
        file, text = block["file"], block["text"]
        key = (file, block["line"], text, local_names)
        if key in self.compiled:
            return self.compiled[key]
        self.files.add(file)
        indented = text[:1].isspace()
        tree = ast.parse("\n" * (block["line"] - 1 - indented) + "if 1:\n" * indented + text, file)
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                self.imports.update((name, "") for alias in node.names for name in (alias.name, alias.name.partition(".")[0]))
            elif isinstance(node, ast.ImportFrom) and node.module:
                self.imports.update((node.module, alias.name) for alias in node.names)
        body = Rewriter().visit(tree).body
        tree.body = body[0].body if indented else body
        if local_names is not None:
            wrapper: Any = ast.parse(f"def block({', '.join(local_names)}): return locals()").body[0]
            wrapper.body[:0], tree.body = tree.body, [wrapper]
        code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
        found = [code]
        for i, inner in enumerate(found):
            found += [constant for constant in inner.co_consts if isinstance(constant, types.CodeType)]
            name = self.code_names[inner] = f"{inner.co_name} {zlib.crc32(text.encode())}.{i}"
            self.code[name] = inner
            if inner.co_name.isidentifier():
                self.code[inner.co_name] = inner
        self.compiled[key] = code if local_names is None else found[1]
        return self.compiled[key]

    def serve(self, request: Message) -> object:
        value, op = self.receive(request), request["op"]
        self.random.seeded = False
        if op == "start":
            sys.modules["store"] = Namespace("store")  # Where dataclasses and pickle look for a class's module.
            warnings.simplefilter("ignore", SyntaxWarning)  # They are not for players.
            for known in (PLACEHOLDER, self.random_module, self.random, Displayable, *BASES.values()):
                self.name_of(known)
            for block in request.get("blocks", ()):
                self.compile(block, () if block.get("hide") else None)
        elif op == "seal":
            self.lasting = set(self.mirrors)
        elif op == "eval":
            if request["name"] not in self.compiled:
                self.compiled[request["name"]] = compile(request["name"], "<novella>", "eval")
            return eval(self.compiled[request["name"]], {"operator": operator, "builtin": builtin, **dict(zip("abc", value))})
        else:
            return self.run(request["blocks"][0], value)
        return None

    def run(self, block: Message, local: Record | None) -> object:
        variables = self.scope(block.get("store", "store")).variables
        if local is None:
            exec(self.compile(block), variables)  # noqa: S102 - this is the job.
            return None
        given = {name: value for name, value in vars(local).items() if name != "__kind__"}
        left = types.FunctionType(self.compile(block, tuple(sorted(given))), variables)(**given)
        return None if block.get("hide") else Record("", left)

    def handle(self, request: Message) -> str:
        if request["op"] == "check":
            try:
                self.check(request["name"])
            except Exception as error:  # noqa: BLE001 - a damaged pickle can raise anything.
                return json.dumps({"error": {"kind": "UnpicklingError", "message": str(error)}})
            return "{}"
        try:
            reply = {"value": self.encode(self.serve(request))}
        except BaseException as error:  # noqa: BLE001 - sys.exit() too is only a fault in the game.
            frames = [(f.f_code.co_filename, line, f.f_code.co_name) for f, line in traceback.walk_tb(error.__traceback__)]
            message = str(error)
            if isinstance(error, SyntaxError) and error.filename in self.files:
                frames, message = [(error.filename, error.lineno or 1, "")], error.msg
            stack = [{"file": file, "line": line, "function": name} for file, line, name in frames if file in self.files]
            reply = {"error": {"kind": type(error).__name__, "message": message, "stack": stack}}
        return self.report(reply, final=not request.get("nested"))


worker = Worker()


def handle(request: str) -> str:
    """Serves one request. It may be called again from within send."""
    return worker.handle(json.loads(request))


def follow_parent(parent: int) -> None:
    """Ends the process with the engine's, even in the middle of an endless loop."""
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        first = os.getppid()
        while os.getppid() == first:
            time.sleep(0.5)
    os._exit(0)


def main() -> None:
    """Talks over the standard streams, in lines that start with > for a request, ? for a question and = for a reply."""
    global send
    incoming: BinaryIO = os.fdopen(os.dup(0), "rb")
    outgoing: BinaryIO = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def exchange(line: str) -> str:
        while True:
            outgoing.write(line.encode() + b"\n")
            outgoing.flush()
            line = incoming.readline().decode()
            if not line:
                os._exit(0)
            if line[0] == "=":
                return line[1:]
            line = "=" + handle(line[1:])

    def ask(question: str) -> str:
        return exchange("?" + question)

    send = ask
    threading.Thread(target=follow_parent, args=(int(sys.argv[1]),), daemon=True).start()
    exchange("=ready")


if __name__ == "__main__":
    main()
