"""Recognise a copy of the course's own code by its structure, whatever its names or comments.

A function's structure is its sequence of bytecode operations. Both sides are compiled by the
running Python, so its version does not matter, and no source text is needed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dis import opname
from functools import cache
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from treecourse.datasets import PACKAGE

RUN = 8  # structures are compared in overlapping runs of this many operations
LONG = 35  # different runs: a function with this many does not recur by chance
SHARE = 0.85  # of a long function's runs, which a copy has to hold
# `engine.scan(x)` becomes `scan(x)` when it is pasted, so these say nothing about the structure.
IGNORED = {"CACHE", "RESUME", "NOP", "EXTENDED_ARG", "PUSH_NULL", "LOAD_ATTR", "LOAD_METHOD"}
WITH_ARGUMENT = {"BINARY_OP", "COMPARE_OP", "CALL", "BUILD_TUPLE", "BUILD_LIST", "UNPACK_SEQUENCE"}
Structure = bytes  # an operation, its argument, the next operation, and so on


class Original(NamedTuple):
    module: str
    name: str
    runs: int


def structure(code: CodeType) -> Structure:
    operations = zip(code.co_code[::2], code.co_code[1::2], strict=True)
    return b"".join(
        bytes((operation, argument if opname[operation] in WITH_ARGUMENT else 0))
        for operation, argument in operations
        if opname[operation] not in IGNORED
    )


def runs(steps: Structure) -> set[Structure]:
    return {steps[start : start + 2 * RUN] for start in range(0, len(steps) - 2 * RUN + 1, 2)}


def inner_code(code: CodeType) -> Iterator[CodeType]:
    """The functions, classes and comprehensions inside `code`, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from inner_code(constant)


@cache
def originals() -> tuple[dict[Structure, list[Original]], dict[Structure, list[Original]]]:
    """The long functions of the given code by each of their runs, and the short by structure."""
    long, short = defaultdict(list), defaultdict(list)
    for path in [*PACKAGE.glob("trees/*.py"), *PACKAGE.glob("lessons/**/*.py")]:
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        compiled: Any = SourceFileLoader(module, str(path)).get_code(module)
        for code in inner_code(compiled):
            own = runs(steps := structure(code))
            original = Original(module, code.co_qualname, len(own))
            if len(own) >= LONG:
                for run in own:
                    long[run].append(original)
            elif own:
                short[steps].append(original)
    return dict(long), dict(short)


@cache
def long_originals(code: CodeType) -> list[Original]:
    index = originals()[0]
    shared = Counter(original for run in runs(structure(code)) for original in index.get(run, ()))
    return [original for original, count in shared.items() if count >= SHARE * original.runs]


@cache
def short_originals(code: CodeType) -> list[Original]:
    return originals()[1].get(structure(code), [])


def copied_from(code: CodeType, namespace: dict[str, Any]) -> list[Original]:
    """The given functions that `code` is a copy of. `namespace` holds its globals.

    A short function may be the same by chance. It counts only beside a copy of a long function from
    the same module, which shows that the module was pasted.
    """
    if not (short := short_originals(code)):
        return long_originals(code)
    functions = [value for value in namespace.values() if isinstance(value, FunctionType)]
    beside = [function.__code__ for function in functions if function.__globals__ is namespace]
    pasted = {original.module for other in beside for original in long_originals(other)}
    return [original for original in short if original.module in pasted]
