"""Values on their way from the engine."""

from __future__ import annotations

import builtins
import sys
import types
from collections.abc import Iterable
from typing import Any

from . import blocks, mirrors, modules, names, outgoing, pickles, proxies


def decode_all(wires: Iterable[Any]) -> list[Any]:
    return [decode(wire) for wire in wires]


def decode(wire: Any) -> Any:
    if type(wire) is not list:  # Games compare text with `is`, which works for literals in Ren'Py.
        return sys.intern(wire) if type(wire) is str and wire.isidentifier() else wire
    tag, *rest = wire
    if tag in mirrors.CONTAINERS:
        return (mirrors.by_number.get(rest[0]) or mirrors.add(mirrors.CONTAINERS[tag](), rest[0], tag)).obj
    if tag == "foreign":
        return restore(wire)
    if tag == "record":
        items = decode_all(rest[1:])
        return proxies.Record(rest[0], dict(zip(items, items[len(items) // 2 :])))
    if tag == "function":
        return proxies.Function(rest[:3], decode_all(rest[3:]))
    if tag == "builtin":
        return vars(builtins).get(rest[0]) or proxies.Function(["builtin_function_or_method", rest[0], ""], [])
    if tag == "namespace":
        return proxies.Namespace(rest[0])
    if tag in ("float", "range"):
        return vars(builtins)[tag](*rest)
    return vars(builtins)["iter" if tag == "iterator" else tag](decode_all(rest))


def restore(wire: list[Any]) -> object:
    _, form, _, data, *parts = wire
    pickles.check(data)
    if form in ("instance", "box"):
        number = parts[0][1]
        return (mirrors.by_number.get(number) or mirrors.add(mirrors.blank(pickles.Unpickler(data, ()).load()), number, form)).obj
    parts = decode_all(parts)
    held = pickles.Unpickler(data, parts).load()
    if form in ("value", "class"):
        return held
    if form == "constant" and held in names.constants:
        return names.constants[held]
    if form == "transient" and held in outgoing.transients:
        return outgoing.transients[held]
    if form == "import" and held in blocks.imports:
        return modules.imported(*held)
    if form == "method" and not held.startswith("__") and not isinstance(parts[0], types.ModuleType):
        method = getattr(parts[0], held, None)
        if isinstance(method, (types.MethodType, types.BuiltinMethodType)):
            return method
    if form == "function":
        code = blocks.code_by_name.get(held[0]) or blocks.code_by_name.get(held[0].partition(" ")[0])
        if code is not None and len(code.co_freevars) == len(parts[2] or ()):
            variables = proxies.scope(held[1].removeprefix("store.")).variables
            function = types.FunctionType(code, variables, None, parts[0], parts[2])
            function.__kwdefaults__ = dict(parts[1])
            return outgoing.functions.setdefault(repr(wire), function)
    return proxies.Function(["function", str(held), "gone"], [])  # Calling it says that it is no longer in the game.


def receive(message: dict[str, Any]) -> Any:
    """Brings the mirrors up to date, and returns the message's value."""
    if message.get("forget"):
        mirrors.forget()
        outgoing.functions.clear()
        for scope in proxies.scopes.values():
            scope.forget()
    for stale in message.get("stale", ()):
        namespace, _, name = stale.rpartition(".")
        proxies.scope(namespace or "store").drop(name)
    value, filled = decode(message.get("value")), []
    for _, number, *items in message.get("objects", ()):
        mirror = mirrors.by_number[number]
        decoded = decode_all(items[0][4:] if mirror.form == "box" else items)  # Which makes what they refer to.
        filled.append((mirror, items if mirror.form == "box" else decoded))
    # Keys are hashed once their attributes are there.
    for mirror, items in sorted(filled, key=lambda pair: {"dict": 1, "set": 1, "box": 2}.get(pair[0].form, 0)):
        mirror.fill(decode_all(items) if mirror.form == "box" else items)
    for mirror, _ in filled:
        mirror.agreed = mirror.contents()
    return value
