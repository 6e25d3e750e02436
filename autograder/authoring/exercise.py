"""An exercise, its cases and its known mistakes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd

from treecourse.checking.records import LARGE, Case

Rng = np.random.RandomState  # its stream is the same in every NumPy release


class Code(str):
    """An input given as source. It may use `np`, `pd`, `partial`, fixtures and earlier inputs."""


@dataclass(frozen=True)
class Mistake:
    """A small wrong version of the reference answer, and one sentence of advice."""

    label: str  # a few words, for the class report
    advice: str
    edits: dict[str, str]  # text of the reference answer, and what replaces it
    says: str = ""  # if it raises: words of the message, to tell it from other slips that do
    mentions: tuple[str, ...] = ()  # attributes or globals that an answer needs to get this name

    @classmethod
    def forms(cls, label: str, advice: str, *forms: dict[str, str]) -> list[Self]:
        """One mistake that students make in several ways, each with results of its own."""
        return [cls(label, advice, edits) for edits in forms]

    def applied_to(self, answer: str) -> str:
        for old, new in self.edits.items():
            if old not in answer:
                raise ValueError(f"it edits {old!r}, which is not in the answer")
            answer = answer.replace(old, new)
        return answer


@dataclass(frozen=True)
class Exercise:
    """How to check the answer cell whose `grade_id` is `name`."""

    name: str
    call: str  # the expression to try on each case's inputs
    public: Sequence[Case]  # tried smallest first
    hidden: Callable[[Rng], Iterable[Case]]
    mistakes: Sequence[Mistake]
    hints: tuple[str, str, str]
    view: str = "result"  # keeps what is graded, from `result`, `printed` and the inputs
    rules_out: Sequence[str] = ("sklearn",)
    worked: Callable[[Any], Iterable[dict[str, Any]]] | None = None  # see worked.py
    edges: Sequence[str] = ()  # for partial credit: labels of mistakes, and `about`s of cases
    # Labels of mistakes, each with an expression that is true of a wrong result with that fault.
    symptoms: dict[str, str] = field(default_factory=dict)
    proven: Sequence[str] = ()  # labels whose advice is true of every result with their symptom

    def __post_init__(self) -> None:
        if unknown := {*self.proven} - {*self.symptoms}:
            raise ValueError(f"`proven` has {sorted(unknown)}, for which there is no symptom")
        for label, symptom in self.symptoms.items():
            compile(symptom, f"<the symptom of {label}>", "eval")


def case(about: str, /, call: str = "", steps: int | None = None, **given: Any) -> Case:
    """One trial. `about` completes "Tried ... with"; `call` replaces the exercise's own."""
    made = Case(about=about, given={name: source(v) for name, v in given.items()}, call=call)
    if steps is not None:
        made["steps"] = steps
    return made


def large(size: str) -> str:
    """The description of a case that is tried after the small ones, however short its source."""
    return f"{LARGE}{size}"


def rule(fails: str | Sequence[str], passes: Sequence[str], alike: bool = False) -> str:
    """The symptom of an answer that passes these plain cases, and fails one with a rule in it.

    If other faults can fail just that case, `alike` asks for the mistake's own result there too.
    """
    special = [fails] if isinstance(fails, str) else list(fails)
    return f"about in {special!r} and passed.issuperset({list(passes)!r})" + " and alike" * alike


def made(name: str, *arguments: Any, **settings: Any) -> Code:
    """The source of a call, such as `made("DecisionTree", max_depth=2)`."""
    named = [f"{key}={source(value)}" for key, value in settings.items()]
    return Code(f"{name}({', '.join([*map(source, arguments), *named])})")


def source(value: Any) -> str:
    """Python source that builds `value` afresh."""
    if isinstance(value, Code):
        return str(value)
    if isinstance(value, pd.DataFrame):
        columns = {name: column_source(column) for name, column in value.items()}
        return str(made("pd.DataFrame", columns, **index_of(value)))
    if isinstance(value, pd.Series):
        return str(made("pd.Series", column_source(value), **index_of(value)))
    if isinstance(value, np.ndarray):
        usual = value.dtype == np.array(value.tolist()).dtype or value.dtype.kind == "U"
        return str(made("np.array", value.tolist(), **{} if usual else {"dtype": str(value.dtype)}))
    if isinstance(value, np.generic):
        return source(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, dict):
        return "{" + ", ".join(f"{source(k)}: {source(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(source, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(source, value))}{',' * (len(value) == 1)})"
    return "pd.NA" if value is pd.NA else repr(value)


def index_of(value: pd.DataFrame | pd.Series) -> dict[str, Any]:
    labels = value.index.tolist()
    return {} if labels == list(range(len(value))) else {"index": labels}


def column_source(column: pd.Series) -> Any:
    values = column.tolist()
    if pd.Series(values).dtype == column.dtype:
        return values
    return made("pd.array", values, dtype=str(column.dtype))
