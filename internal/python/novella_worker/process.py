"""The worker as a child process."""

from __future__ import annotations

import os
import sys
import threading
import time
from typing import BinaryIO

from . import engine, requests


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
    incoming: BinaryIO = os.fdopen(os.dup(0), "rb")
    outgoing: BinaryIO = os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)  # An exported game on Windows has no standard error.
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
            line = "=" + requests.handle(line[1:])

    def ask(question: str) -> str:
        return exchange("?" + question)

    engine.send = ask
    threading.Thread(target=follow_parent, args=(int(sys.argv[1]),), daemon=True).start()
    exchange("=ready")
