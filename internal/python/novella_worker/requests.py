"""Serves the engine's requests."""

from __future__ import annotations

import json
import operator
import sys
import traceback
import warnings
from typing import Any

from . import (
    blocks,
    chance,
    incoming,
    mirrors,
    modules,
    names,
    outgoing,
    pickles,
    proxies,
)
from .stand_ins import BASES, PLACEHOLDER, Displayable


def serve(request: dict[str, Any]) -> object:
    value, op = incoming.receive(request), request["op"]
    chance.generator.seeded = False
    if op == "start":
        sys.modules["store"] = proxies.Namespace("store")  # Where dataclasses and pickle look for a class's module.
        warnings.simplefilter("ignore", SyntaxWarning)  # They are not for players.
        for known in (PLACEHOLDER, chance.module, chance.generator, Displayable, *BASES.values()):
            names.name_of(known)
        sys.meta_path.insert(0, modules.GameFiles(request.get("modules", ())))
        for block in request.get("blocks", ()):
            blocks.compile_block(block, () if block.get("hide") else None)
    elif op == "seal":
        names.defining = False
        mirrors.lasting.update(mirrors.by_number)
    elif op == "eval":
        if request["name"] not in blocks.compiled:
            blocks.compiled[request["name"]] = compile(request["name"], "<novella>", "eval")
        return eval(blocks.compiled[request["name"]], {"operator": operator, "builtin": modules.builtin, **dict(zip("abc", value))})
    else:
        return blocks.run(request["blocks"][0], value)
    return None


def handle(line: str) -> str:
    """Serves one request. It may be called again while a question waits for its answer."""
    request = json.loads(line)
    if request["op"] == "check":
        try:
            pickles.check(request["name"])
        except Exception as error:  # noqa: BLE001 - a damaged pickle can raise anything.
            return json.dumps({"error": {"kind": "UnpicklingError", "message": str(error)}})
        return "{}"
    try:
        reply = {"value": outgoing.encode(serve(request))}
    except BaseException as error:  # noqa: BLE001 - sys.exit() too is only a fault in the game.
        frames = [(f.f_code.co_filename, number, f.f_code.co_name) for f, number in traceback.walk_tb(error.__traceback__)]
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename in blocks.files:
            frames, message = [(error.filename, error.lineno or 1, "")], error.msg
        stack = [{"file": file, "line": number, "function": name} for file, number, name in frames if file in blocks.files]
        reply = {"error": {"kind": type(error).__name__, "message": message, "stack": stack}}
    return outgoing.report(reply, final=not request.get("nested"))
