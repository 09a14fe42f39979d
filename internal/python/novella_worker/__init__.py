"""Runs a game's Python for Novella, as a child process or under Pyodide.

The engine owns all data. This side keeps mirrors of the variables and objects that
it has been shown, and reports what has changed in them whenever control goes back.
The messages are described in wire.go.

One copy of the package serves one game, so its state is in its modules. A request
may lead to a question and that to another request, so the modules call one another
in a ring: they import each other whole, and use nothing of each other while loading.
"""
