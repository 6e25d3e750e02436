"""Watch how an answer gets its result: what it calls, and how many of its lines run."""

import dis
import os
import re
import sys
import traceback
from collections.abc import Callable
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from treecourse.checking.copies import copied_from
from treecourse.checking.records import Task
from treecourse.datasets import PACKAGE

COURSE = ("treecourse", "autograder")
ALWAYS_ALLOWED = ("treecourse.datasets", "treecourse.drawing", "treecourse.checking")
NEVER_ALLOWED = ("treecourse.checking.records", "treecourse.checking.session")  # expected results
TOOL, START = 4, sys.monitoring.events.PY_START  # debuggers and profilers have the tool ids 0 to 2


@cache
def author(file: str | None) -> Literal["course", "library", "student"]:
    """Whose code is in a module with this `__file__`. A notebook has none."""
    if file is None:
        return "student"
    if file.startswith(tuple(f"{PACKAGE.parent / name}{os.sep}" for name in COURSE)):
        return "course"
    installed = f"-packages{os.sep}" in file or file.startswith(os.path.dirname(os.__file__))
    return "library" if installed else "student"


def author_of(frame: FrameType) -> str:
    return author(frame.f_globals.get("__file__"))


class Watch:
    """Sees which functions an answer starts. `collaborators` comes from `traceable`.

    It uses `sys.monitoring`, which can stop reporting a function. So the many calls inside pandas
    cost nothing after the first.
    """

    def __init__(self, answer: Any, task: Task, collaborators: dict[int, str]) -> None:
        self.task, self.collaborators = task, collaborators
        self.ruled_out = (*task["rules_out"], *NEVER_ALLOWED)
        self.is_running, self.taken_whole = False, ""
        # The answer may be a library's own function, or a subclass of its class.
        bases = getattr(answer, "__mro__", [getattr(answer, "func", answer)])
        for base in bases:
            module, name = getattr(base, "__module__", ""), getattr(base, "__qualname__", "")
            if self.refuses(str(module), name):
                self.taken_whole = public_name(module, name)
        self.forget()

    def forget(self) -> None:
        """Start on another case."""
        self.borrowed, self.copied, self.lines = self.taken_whole, "", 0
        self.used: set[str] = set()  # the earlier exercises that it called
        self.compared: set[int] = set()

    def __enter__(self) -> Self:
        self.outer = sys.monitoring.register_callback(TOOL, START, self.on_start)
        if not self.outer:
            sys.monitoring.use_tool_id(TOOL, __name__)
        sys.monitoring.set_events(TOOL, 0 if self.task.get("trusted") else START)
        sys.monitoring.restart_events()  # what one exercise allows, another may rule out
        return self

    def __exit__(self, *exception: object) -> None:
        sys.monitoring.register_callback(TOOL, START, self.outer)
        if not self.outer:
            sys.monitoring.set_events(TOOL, 0)
            sys.monitoring.free_tool_id(TOOL)

    def refuses(self, module: str, name: str) -> bool:
        """Of the course's code, an answer may call only what its lesson gives it."""
        if f"{module}.{name}".startswith(self.ruled_out):
            return True
        given = module in self.task["allowed"] or module.startswith(ALWAYS_ALLOWED)
        return module.partition(".")[0] in COURSE and not given

    def run(self, work: Callable[[], Any], count_lines: bool = False) -> Any:
        before, tracer = sys.gettrace(), self.on_call
        self.is_running = True
        if count_lines:
            sys.settrace(tracer)
        try:
            result = work()
            if count_lines and sys.gettrace() is not tracer:  # the answer stopped the count
                self.borrowed = "sys.settrace"
            if not (self.task.get("trusted") or sys.monitoring.get_events(TOOL)):
                self.borrowed = "sys.monitoring"
            return result
        finally:
            self.is_running = False
            sys.settrace(before)

    def on_start(self, code: CodeType, offset: int) -> object:
        frame, earlier = sys._getframe(1), self.collaborators.get(id(code))
        callee, module = author_of(frame), str(frame.f_globals.get("__name__"))
        refused = callee != "student" and self.refuses(module, code.co_qualname)
        if not (earlier or refused or callee == "student"):
            return sys.monitoring.DISABLE
        if self.is_running:
            if earlier:
                self.used.add(earlier)
            if callee == "student":
                self.compare(frame)
            elif refused and self.is_borrowed(frame):
                self.borrowed = public_name(module, code.co_qualname)
        return None

    def is_borrowed(self, frame: FrameType) -> bool:
        """Whether it is the student's code that calls this ruled-out function."""
        authors = (author_of(caller) for caller, _ in traceback.walk_stack(frame))
        if next(authors) == "course":  # a library may come between, as in `X.apply(function)`
            return next((each for each in authors if each != "library"), "") == "student"
        # What an earlier answer takes from a library is a matter for its own check.
        return next(authors, "") == "student" and not self.in_collaborator(frame)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        own = author_of(frame) == "student" and not self.in_collaborator(frame)
        return self.on_line if own else None

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines += event == "line"
        return self.on_line

    def in_collaborator(self, frame: FrameType) -> bool:
        return any(id(each.f_code) in self.collaborators for each, _ in traceback.walk_stack(frame))

    def compare(self, frame: FrameType) -> None:
        """Running a copy of a given function is the same as calling that function."""
        if id(frame.f_code) not in self.compared:
            self.compared.add(id(frame.f_code))
            originals = copied_from(frame.f_code, frame.f_globals)
            if originals and all(self.refuses(each.module, each.name) for each in originals):
                self.copied = public_name(originals[0].module, originals[0].name)


def public_name(module: str, name: str) -> str:
    """The dotted name, up to its first private or inner part."""
    if name.endswith("<locals>.wrapper"):  # a decorator's name is not the one that was called
        return module.partition(".")[0]
    return f"{module}.{name}".split("._")[0].split(".<")[0]


def helper_that_raised(error: BaseException, task: Task) -> str:
    """The given function or earlier answer that the answer was calling when this error arose."""
    helper, named, helpers = "", tuple[str, ...](), task["earlier"] + task["given"]
    for frame, _ in traceback.walk_tb(error.__traceback__):
        code, whose = frame.f_code, author_of(frame)
        owner = code.co_qualname.split(".")[0]
        if whose == "student" and (owner == task["name"] or owner not in helpers and not helper):
            helper, named = "", code.co_names
        elif whose != "library" and code.co_name in named:
            helper = helper or code.co_name
    return helper


def outside_data(answer: Any, notebook: dict[str, Any]) -> list[str]:
    """The notebook's arrays and tables that the answer reads by name."""
    found, codes = set(), [answer.__code__] if isinstance(answer, FunctionType) else []
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        data = (np.ndarray, pd.DataFrame, pd.Series)
        if names := {name for name in code.co_names if isinstance(notebook.get(name), data)}:
            steps = dis.get_instructions(code)
            found |= names & {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    return sorted(found)


def unused_arguments(answer: Any) -> list[str]:
    """The parameters that the answer never reads, or that it always overwrites first."""
    if not isinstance(answer, FunctionType):
        return []
    code = answer.__code__
    used, overwritten, branched = set[str](), set[str](), False
    for step in dis.get_instructions(code):
        branched |= step.opcode in dis.hasjump
        if step.opcode in (*dis.haslocal, *dis.hasfree) and step.opname != "MAKE_CELL":
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            # One step can hold two names, as STORE_FAST_LOAD_FAST does.
            actions = re.findall("LOAD|STORE|DELETE", step.opname)
            for action, name in zip(actions, names, strict=False):
                if action == "STORE" and not branched and name not in used:
                    overwritten.add(name)
                used.add(name)
    return [name for name in code.co_varnames[: code.co_argcount] if name not in used - overwritten]
