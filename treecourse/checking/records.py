"""The JSON records that pass between the release, `observe` and `judge`."""

import json
from pathlib import Path
from typing import Any, NotRequired, TypedDict

RECORDING = "checks.json"
# Folders that `treecourse handout` adds to the package, with a folder for each lesson: the checks
# of a one-file edition, and the untouched lessons of a zip file.
BUNDLED, ORIGINALS = "bundled", "originals"

LARGE = "a large input: "  # starts the description of such a case


class Case(TypedDict):
    """One trial, as Python source: the inputs by name, then an expression that uses them."""

    about: str  # what kind of input this is, such as "three classes"
    given: dict[str, str]
    call: str
    built: NotRequired[dict[str, str]]  # inputs that the grader has built already, as pickles
    steps: NotRequired[int]  # the most lines of the student's code that may run
    defaults: NotRequired[str]  # the answer's parameters that `call` leaves at their defaults


class Task(TypedDict):
    """All that `observe` needs. It holds no expected result."""

    lesson: str
    name: str
    earlier: list[str]  # the exercises that it may call
    given: list[str]  # the functions and classes of the notebook's given cells
    allowed: list[str]  # the course's modules that it may call
    rules_out: list[str]  # the starts of dotted names that the answer may not call
    stub: list[str]  # the names in the blank answer, to tell "not attempted" from "unfinished"
    cases: list[Case]
    trusted: NotRequired[bool]  # the code is the instructor's, so only its lines are counted


class Failure(TypedDict):
    """An exception, cut down to the student's own line."""

    kind: str  # the exception's class; BLANK for an untouched stub
    message: str
    line: str
    inside: NotRequired[str]  # the given function or earlier answer in which it arose


class Observation(TypedDict, total=False):
    """What the answer did on one case."""

    value: Any
    printed: str
    failure: Failure
    changed: list[str]  # inputs that it modified
    borrowed: str  # a ruled-out function that it called
    copied: str  # a given function of which it ran a copy
    used: list[str]  # the earlier exercises that it called
    looped: bool  # it ran more lines than the case allows
    outside: list[str]  # data that it reads from the notebook, not from its arguments
    unused: list[str]  # the parameters that the answer never mentions
    names: list[str]  # the attributes and globals that its code mentions
    numbers: list[float]  # the numbers that are written in its code
    single_pass: bool  # its code has a loop that cannot repeat
    dropped: bool  # its code has a line that calculates a value and does not keep it
    drew: bool  # it drew random numbers from a source of its own
    again: "Observation"  # a later run of the same case, with a different result
    varies: str  # why there was a later run: "chance" or "memory"


class KnownMistake(TypedDict):
    label: str
    advice: str
    says: str  # words that the error message has to hold
    mentions: NotRequired[list[str]]  # attributes or globals that the answer's code has to name
    signs: NotRequired[list[str]]  # arguments that it ignores, and lesson functions that it adds
    outcomes: list[Any]  # one for each case that is shown


class WorkedTable(TypedDict):
    """A case worked by hand."""

    columns: list[str]
    rows: list[list[Any]]


class Trace(TypedDict):
    """The student's own code at work on one case."""

    rows: list[tuple[int, str, str]]  # how deeply it is nested, a line of code, and what it made
    values: list[str]  # the types and shapes on the line that raised


class Key(TypedDict):
    """All that `judge` needs."""

    task: Task
    view: str  # an expression that keeps what is graded of `result` and `printed`
    expected: list[Any]
    shown: int  # this many cases, the first ones, may be shown to the student
    mistakes: list[KnownMistake]
    symptoms: NotRequired[dict[str, str]]  # by the label of a mistake; see `Exercise`
    proven: NotRequired[list[str]]  # the labels whose symptom needs no other evidence
    worked: NotRequired[list[WorkedTable | None]]  # one for each case that is shown
    hints: list[str]
    points: float


class Recording(TypedDict):
    """A lesson's public checks, as `treecourse release` writes them beside its notebook."""

    exercises: dict[str, Key]
    other_points: float  # written answers and an instructor's own tests
    stubs: NotRequired[dict[str, str]]  # each exercise's cell, as students first see it


def read_recording(lesson: str) -> Recording:
    """A one-file edition's own copy, else the one beside the notebook, else the course's."""
    here, package = Path.cwd(), Path(__file__).parents[1]
    in_course = [root / "notebooks" / lesson for root in (here, *here.parents, package.parent)]
    for folder in package / BUNDLED / lesson, here, *in_course, package / ORIGINALS / lesson:
        if (folder / RECORDING).is_file():
            recording = json.loads((folder / RECORDING).read_bytes())
            if all(key["task"]["lesson"] == lesson for key in recording["exercises"].values()):
                return recording
    raise FileNotFoundError(
        f"The checks need {RECORDING}, which came in the folder {lesson}. "
        "Put that file beside this notebook."
    )
