"""Compiles and runs the game's blocks."""

from __future__ import annotations

import ast
import types
import zlib
from typing import Any

from . import proxies

code_by_name: dict[str, types.CodeType] = {}
code_names: dict[types.CodeType, str] = {}
compiled: dict[object, types.CodeType] = {}
imports: set[tuple[str, str]] = set()  # What the blocks import: a module, and a name in it or "".
files: set[str] = set()  # Those that an exception's places may be in.


class Rewriter(ast.NodeTransformer):
    """Fits a block to variables that are fetched on use, and to signals that nothing may catch."""

    def visit_Delete(self, node: ast.Delete) -> list[ast.stmt]:
        deleted = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Del)]
        return [*(ast.copy_location(ast.Expr(ast.Name(name, ast.Load())), node) for name in deleted), node]

    def visit_Try(self, node: ast.Try) -> ast.Try:
        self.generic_visit(node)
        node.handlers.insert(0, ast.ExceptHandler(ast.Name("__signal__", ast.Load()), None, [ast.Raise()]))
        return node


def compile_block(block: dict[str, Any], local_names: tuple[str, ...] | None = None) -> types.CodeType:
    """Compiles a block at its place in its file. Given the names of locals, it becomes a function of them."""
    file, text = block["file"], block["text"]
    key = (file, block["line"], text, local_names)
    if key in compiled:
        return compiled[key]
    files.add(file)
    indented = text[:1].isspace()
    tree = ast.parse("\n" * (block["line"] - 1 - indented) + "if 1:\n" * indented + text, file)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports.update((name, "") for alias in node.names for name in (alias.name, alias.name.partition(".")[0]))
        elif isinstance(node, ast.ImportFrom) and node.module:
            imports.update((node.module, alias.name) for alias in node.names)
    body = Rewriter().visit(tree).body
    tree.body = body[0].body if indented else body
    if local_names is not None:
        wrapper: Any = ast.parse(f"def block({', '.join(local_names)}): return locals()").body[0]
        wrapper.body[:0], tree.body = tree.body, [wrapper]
    code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
    found = [code]
    for i, inner in enumerate(found):
        found += [constant for constant in inner.co_consts if isinstance(constant, types.CodeType)]
        name = code_names[inner] = f"{inner.co_name} {zlib.crc32(text.encode())}.{i}"
        code_by_name[name] = inner
        if inner.co_name.isidentifier():
            code_by_name[inner.co_name] = inner
    compiled[key] = code if local_names is None else found[1]
    return compiled[key]


def run(block: dict[str, Any], local: proxies.Record | None) -> object:
    variables = proxies.scope(block.get("store", "store")).variables
    if local is None:
        exec(compile_block(block), variables)  # noqa: S102 - this is the job.
        return None
    given = {name: value for name, value in vars(local).items() if name != "__kind__"}
    left = types.FunctionType(compile_block(block, tuple(sorted(given))), variables)(**given)
    return None if block.get("hide") else proxies.Record("", left)
