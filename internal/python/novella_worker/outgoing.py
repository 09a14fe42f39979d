"""Values on their way to the engine."""

from __future__ import annotations

import builtins
import io
import itertools
import json
import math
import operator
import sys
import types
from collections.abc import Iterable, Iterator
from typing import Any

from . import blocks, mirrors, modules, names, pickles, proxies

MAX_TRANSIENTS = 4096

transients: dict[int, object] = {}
transient_numbers = itertools.count(1)
functions: dict[str, object] = {}  # Made in play, by their encoding.
faults: list[str] = []
midway = False  # The block that is being reported on goes on.


def encode_all(items: Iterable[object]) -> list[object]:
    return [encode(item) for item in items]


def encode(obj: Any) -> object:
    cls = type(obj)
    if obj is None or cls is bool or cls is str or cls is int and -(2**63) <= obj < 2**63:
        return obj
    if cls is float:
        return obj if math.isfinite(obj) else ["float", repr(obj)]
    if cls in mirrors.KINDS:
        return mirrors.mirror_of(obj, mirrors.KINDS[cls])
    if cls is tuple or cls is frozenset:
        return [cls.__name__, *encode_all(obj)]
    if cls is range and max(map(abs, (obj.start, obj.stop, obj.step))) < 2**63:
        return ["range", obj.start, obj.stop, obj.step]
    if cls is proxies.Namespace:
        return ["namespace", obj.__name__]
    if cls is proxies.Record:
        fields = dict(vars(obj))
        return ["record", fields.pop("__kind__"), *encode_all([*fields, *fields.values()])]
    if cls is proxies.Function:
        return ["function", *obj.reference, *encode_all(obj.parts)]
    if isinstance(obj, (type, types.BuiltinFunctionType)) and vars(builtins).get(name := obj.__name__) is obj:
        return ["builtin", name]
    form, data, parts = describe(obj)
    if form == "transient" and names.variable and midway:
        return None  # The block may wait for the player, who may save.
    wire = ["foreign", form, cls.__name__, data, *parts]
    if form == "function":
        functions.setdefault(repr(wire), obj)
    return wire


def describe(obj: Any) -> tuple[str, str, list[object]]:
    """Returns the form, the pickle and the parts of an object that only Python has."""
    defining, cls = names.defining, type(obj)
    if isinstance(obj, type) and names.is_own(obj) and names.name_of(obj) in names.classes:
        return "class", pickles.Pickler(obj).data, [mirrors.mirror_of(obj, "class")]
    if id(obj) in names.by_id or defining and (cls is object or proxies.is_own_function(obj)):
        return "constant", pickles.Pickler(names.name_of(obj)).data, []
    if cls is types.FunctionType and obj.__code__ in blocks.code_names:
        place = (blocks.code_names[obj.__code__], obj.__globals__["__name__"])
        keywords = tuple((obj.__kwdefaults__ or {}).items())
        return "function", pickles.Pickler(place).data, encode_all((obj.__defaults__, keywords, obj.__closure__))
    if cls in (types.MethodType, types.BuiltinMethodType) and not isinstance(obj.__self__, (types.ModuleType, proxies.Scope)):
        return "method", pickles.Pickler(obj.__name__).data, [encode(obj.__self__)]
    form = mirrors.form_of(cls)
    data, *parts = pickles.pickled(obj if form == "value" else cls)
    if data is not None and form == "value":
        return form, data, encode_all(parts)
    if data is not None:
        return form, data, [mirrors.mirror_of(obj, form)]
    if defining:
        return "constant", pickles.Pickler(names.name_of(obj)).data, []
    for module, name in sorted(blocks.imports):
        if module in sys.modules and modules.imported(module, name) is obj:
            return "import", pickles.Pickler((module, name)).data, []
    return transient(obj, parts[0])


def transient(obj: object, reason: str) -> tuple[str, str, list[object]]:
    """Lends the engine an object that cannot be saved, which is a fault if a variable holds it."""
    if names.variable:
        faults.append(f"'{names.variable}' holds a {type(obj).__name__} object, which cannot be saved: {reason}")
    number = next(transient_numbers)
    transients[number] = obj
    transients.pop(number - MAX_TRANSIENTS, None)
    return "transient", pickles.Pickler(number).data, []


def report(message: dict[str, Any], final: bool) -> str:
    """Adds to a message all that has changed. A fault counts only if it outlasts the block."""
    global midway
    midway = not final
    faults.clear()
    variables: list[list[object]] = []
    for scope in list(proxies.scopes.values()):
        for name in [name for name in scope.seen if name not in scope.variables]:
            del scope.seen[name]
            variables.append([scope.prefix + name])
        for name, value in list(scope.variables.items()):
            if scope.seen.get(name, scope) is value or not scope.shares(name, value):
                continue
            if isinstance(value, io.IOBase) and value.closed:  # Left over from a with statement.
                value = scope.variables[name] = None
            names.variable, before = scope.prefix + name, len(faults)
            variables.append([names.variable, encode(value)])
            scope.seen[name] = value if final or len(faults) == before else object()
    # A box goes last, since its pickle depends on which lists and dicts are mirrored.
    known = sorted((m for m in mirrors.by_number.values() if m.agreed is not None), key=lambda m: m.form == "box")
    objects = [*changes(mirrors.take_fresh(), final), *changes(known, final), *changes(mirrors.take_fresh(), final)]
    names.variable = ""
    if final and faults and "error" not in message:
        message["error"] = {"kind": "PicklingError", "message": faults[0]}
    return json.dumps({**message, "variables": variables, "objects": objects})


def changes(candidates: Iterable[mirrors.Mirror], final: bool) -> Iterator[object]:
    for mirror in candidates:
        items, agreed = mirror.contents(), mirror.agreed
        if agreed is not None and len(items) == len(agreed):
            if mirror.form == "box" and items[0] == agreed[0]:
                items[0] = agreed[0]
            if all(map(operator.is_, items, agreed)):
                continue
        names.variable, before = mirror.variable, len(faults)
        if mirror.form != "box":
            wire = encode_all(items)
        else:
            held = ("value", items[0], encode_all(items[1:])) if items[0] else transient(mirror.obj, items[1])
            wire = [["foreign", held[0], type(mirror.obj).__name__, held[1], *held[2]]]
        mirror.agreed = items if final or len(faults) == before else [mirror]
        yield [mirror.kind, mirror.number, *wire]
