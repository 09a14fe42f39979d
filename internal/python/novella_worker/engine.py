"""Questions for the engine."""

from __future__ import annotations

import builtins
import json
import threading
from collections.abc import Callable, Mapping
from typing import Any

from . import incoming, names, outgoing, proxies
from .stand_ins import Signal


def unconnected(question: str) -> str:
    raise RuntimeError("the worker has no host")


# Sends the engine a question and returns its answer. The host sets it.
send: Callable[[str], str] = unconnected


def on_other_thread() -> bool:
    return threading.current_thread() is not threading.main_thread()


def refuse_other_threads() -> None:
    """The engine listens only while it waits for the main thread, and would take another's question for a reply."""
    if on_other_thread():
        raise RuntimeError("a thread that the game started cannot use the story's variables or the engine's functions")


def fetch(scope: proxies.Scope, name: str) -> None:
    refuse_other_threads()
    answer = json.loads(send(json.dumps({"op": "get", "name": scope.prefix + name})))
    outer, names.variable = names.variable, scope.prefix + name
    try:
        value = incoming.receive(answer)
    finally:
        names.variable = outer
    if answer.get("missing"):
        scope.absent.add(name)
    else:
        scope.variables[name] = scope.seen[name] = value


def ask(question: dict[str, Any], value: object = None) -> Any:
    refuse_other_threads()
    question["value"] = outgoing.encode(value)
    answer = json.loads(send(outgoing.report(question, final=False)))
    result = incoming.receive(answer)
    if answer.get("signal"):
        raise Signal
    if "error" in answer:
        kind = vars(builtins).get(answer["error"]["kind"])
        raise (kind if isinstance(kind, type) and issubclass(kind, Exception) else Exception)(answer["error"]["message"])
    return result


def call(function: object, args: tuple[object, ...], keywords: Mapping[str, object]) -> object:
    return ask({"op": "call"}, (function, args, proxies.Record("", keywords)))
