"""A lesson's checks on the instructor's side: its cases, with results from the reference."""

import ast
import re
import runpy
from contextlib import chdir
from functools import cached_property
from itertools import islice
from types import SimpleNamespace
from typing import Any

from autograder import reference
from autograder.authoring import Exercise, Mistake, Rng, imports
from autograder.authoring.prebuilt import with_built_inputs
from autograder.course import Course, CourseError
from treecourse import definitions, lessons
from treecourse.checking.guard import SECONDS
from treecourse.checking.judge import Verdict, judge, observe_small_first, outcome
from treecourse.checking.observe import make_inputs, observe, scope_in
from treecourse.checking.plain import plain, rounded
from treecourse.checking.records import (
    LARGE,
    Case,
    Key,
    KnownMistake,
    Observation,
    Recording,
    Task,
    WorkedTable,
)
from treecourse.checking.repeats import OwnCode
from treecourse.checking.watch import unused_arguments
from treecourse.checking.wording import calls_of, omitted
from treecourse.trees import engine, splits

CHECK = "check_"  # the start of a test cell's grade_id
SPARE_SEED, HIDDEN_SEED = 1, 2
SPARE = 2  # larger public cases, so that a table of the small ones does not pass
MISTAKE_SECONDS = 0.5
DIGITS = 9
WORKED_ROWS = 16  # a longer table is not shown
SOLUTION = re.compile(r"### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)


def size(case: Case) -> tuple[bool, bool, int]:
    """Orders cases smallest first, by the items written out. One that counts lines is large."""
    items = sum(source.count(",") for source in case["given"].values())
    return "steps" in case, case["about"].startswith(LARGE), items


def is_given_code(module: str) -> bool:
    """Figures, demos and activities are there to be looked at, not to be called by an answer."""
    shown = module.rpartition(".")[2].startswith(("figures", "demo_", "activities"))
    return module.startswith(("treecourse.trees.", "treecourse.lessons.")) and not shown


def parameters_of(cell: ast.Module, name: str) -> dict[str, str | None]:
    """The parameters of the answer, or of its `__init__`, each with the source of its default."""
    found = [node for node in cell.body if getattr(node, "name", "") == name]
    is_class = bool(found) and isinstance(found[0], ast.ClassDef)
    inside: list[Any] = getattr(found[0], "body", []) if is_class else found
    for node in inside:
        if isinstance(node, ast.FunctionDef) and node.name in (name, "__init__"):
            names = [argument.arg for argument in node.args.args[is_class:]]
            defaults = [None] * len(names) + [*map(ast.unparse, node.args.defaults)]
            return dict(zip(names, defaults[len(defaults) - len(names) :], strict=True))
    return {}


def table_of(rows: list[dict[str, Any]]) -> WorkedTable | None:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = rounded(plain([[row.get(column) for column in columns] for row in rows]), 14)
    return WorkedTable(columns=columns, rows=cells) if 0 < len(rows) <= WORKED_ROWS else None


class Suite:
    """Computes each key once, when it is first needed."""

    def __init__(self, course: Course, lesson: str) -> None:
        self.course, self.lesson = course, lesson
        self.notebook = reference.read(course, lesson)
        self.cells = {reference.grade_id(cell): cell for cell in self.notebook.cells}
        self.shows = [
            c for c in self.notebook.cells if definitions.SHOW in c.metadata.get("tags", [])
        ]
        self._keys: dict[tuple[str, bool], Key] = {}
        self._mistakes: dict[str, list[KnownMistake]] = {}
        self._worked: dict[str, list[WorkedTable | None]] = {}

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """The lesson's exercises, in the order of their answer cells."""
        path = self.course.cases(self.lesson)
        with reference.naming_failures(str(path)):
            found = runpy.run_path(str(path)).values() if path.exists() else []
        by_name = {item.name: item for item in found if isinstance(item, Exercise)}
        for name in by_name:
            practice = any(f"check({name})" in cell.source for cell in self.shows)
            if name not in self.cells or not (CHECK + name in self.cells or practice):
                raise CourseError(
                    f"{self.lesson}: {path.name} has the exercise {name}, so the notebook needs "
                    f"an answer cell with the grade_id {name} and a test cell with {CHECK}{name}."
                )
        return {name: by_name[name] for name in self.cells if name in by_name}

    @property
    def graded(self) -> list[str]:
        """The exercises that carry marks. Practice has its `check` in a cell tagged `show`."""
        return [name for name in self.exercises if CHECK + name in self.cells]

    @cached_property
    def given(self) -> str:
        """The code of the given cells."""
        cells = filter(definitions.is_definition, self.notebook.cells)
        return "\n".join(cell.source for cell in cells if not SOLUTION.search(cell.source))

    @cached_property
    def allowed(self) -> list[str]:
        """The course's modules that an answer may call: what the lesson imports as given code."""
        modules = imports.with_dependencies(imports.imported(self.given), is_given_code)
        modules |= {f"{lessons.__name__}.{lessons.topic(self.lesson)}.fixtures"}
        if not any(hasattr(splits, name) for name in self.exercises):
            modules.add(splits.__name__)
        return sorted(modules - {engine.__name__})

    def in_folder(self) -> chdir:
        """The solution runs in its own folder, so that `../../data` is the course's data."""
        return chdir(self.course.solution(self.lesson).parent)

    @cached_property
    def namespace(self) -> dict[str, Any]:
        """The globals of the solved notebook."""
        with self.in_folder():
            return reference.namespace(self.lesson, self.notebook)

    def task(self, name: str, hidden: bool = True) -> Task:
        """The shown cases, the spare ones and, if asked for, the hidden ones."""
        exercise, names = self.exercises[name], list(self.exercises)
        cases = sorted(exercise.public, key=size)
        secret = list(exercise.hidden(Rng(HIDDEN_SEED)))
        # A hidden case that does not depend on the seed must not come out as a spare one.
        cases += islice((c for c in exercise.hidden(Rng(SPARE_SEED)) if c not in secret), SPARE)
        cases = [
            {**case, "call": case["call"] or exercise.call} for case in cases + secret * hidden
        ]
        cell = ast.parse(SOLUTION.sub("pass", self.cells[name].source))
        if any((parameters := parameters_of(cell, name)).values()):
            for case in cases:
                calls = calls_of(name, case["call"])
                if calls and (defaults := omitted(parameters, calls[0])):
                    case["defaults"] = defaults
        stub = ast.walk(cell)
        return Task(
            lesson=self.lesson,
            name=name,
            earlier=names[: names.index(name)],
            given=re.findall(r"^(?:def|class) (\w+)", self.given, re.MULTILINE),
            allowed=self.allowed,
            rules_out=list(exercise.rules_out),
            stub=sorted({getattr(node, "id", getattr(node, "attr", "")) for node in stub} - {""}),
            cases=cases,
        )

    def points(self, name: str) -> float:
        return self.cells[CHECK + name].metadata.nbgrader.points if name in self.graded else 0

    def key(self, name: str, hidden: bool = True) -> Key:
        """The task with the reference's results. `verdict` adds the mistakes when it needs them."""
        if (name, hidden) not in self._keys:
            exercise = self.exercises[name]
            key = Key(
                task=self.task(name, hidden),
                view=exercise.view,
                expected=[],
                shown=len(exercise.public),
                mistakes=[],
                hints=list(exercise.hints),
                points=self.points(name),
            )
            with self.in_folder():
                observations = observe(self.namespace, key["task"])
            for case, seen in zip(key["task"]["cases"], observations, strict=False):
                result = outcome(key, case, seen)
                if result.keys() != {"value"} or seen.keys() & {"borrowed", "copied"}:
                    raise CourseError(
                        f"{self.lesson}, cell {name}: the solution fails its own test with "
                        f"{case['about']}: {str(seen.get('failure', seen))[:500]}"
                    )
                key["expected"].append(rounded(result["value"], DIGITS))
            self._keys[name, hidden] = key
        return self._keys[name, hidden]

    def try_source(self, source: str, task: Task, seconds: float = SECONDS) -> list[Observation]:
        """Observe another answer cell, in a fresh copy of the solved notebook."""
        return observe(self.namespace_with({task["name"]: source}), task, seconds)

    def namespace_with(self, answers: dict[str, str]) -> dict[str, Any]:
        """A copy of the solved notebook's globals, in which other answers have been run."""
        notebook = dict(self.namespace)
        for name, source in answers.items():
            filename = f"<{self.lesson}, another {name}>"
            for statement in definitions.statements(source, filename):
                # Attaching a method would change the class that all the copies share.
                targets = getattr(statement, "targets", [])
                if not any(getattr(target, "attr", "") == name for target in targets):
                    definitions.execute(statement, filename, notebook)
        return notebook

    def mistaken(self, name: str, mistake: Mistake) -> str:
        """The answer cell with the mistake made in it."""
        with reference.naming_failures(
            f"{self.lesson}, cell {name}: the known mistake {mistake.label!r}"
        ):
            source = mistake.applied_to(self.cells[name].source)
            ast.parse(source)
        return source

    def mistakes(self, name: str) -> list[KnownMistake]:
        """What each known mistake does on the shown cases."""
        if name not in self._mistakes:
            key = self.key(name, hidden=False)
            task: Task = {**key["task"], "cases": key["task"]["cases"][: key["shown"]]}
            shown: Key = {**key, "task": {**with_built_inputs(task), "trusted": True}}
            known, right = [], self.in_code(self.namespace, name)
            for mistake in self.exercises[name].mistakes:
                notebook = self.namespace_with({name: self.mistaken(name, mistake)})
                with self.in_folder():
                    observations = observe_small_first(notebook, shown, MISTAKE_SECONDS)
                pairs = zip(task["cases"], observations, strict=False)
                results = rounded([outcome(key, *pair) for pair in pairs], DIGITS)
                label, advice, says = mistake.label, mistake.advice, mistake.says
                known.append(KnownMistake(label=label, advice=advice, says=says, outcomes=results))
                if mistake.mentions:
                    known[-1]["mentions"] = list(mistake.mentions)
                if signs := sorted(self.in_code(notebook, name) - right):
                    known[-1]["signs"] = signs
            self._mistakes[name] = known
        return self._mistakes[name]

    def in_code(self, notebook: dict[str, Any], name: str) -> set[str]:
        """The arguments that an answer ignores, and the lesson's functions that it names."""
        task = self.key(name, hidden=False)["task"]
        functions = task["earlier"] + task["given"]
        named = OwnCode(notebook[name], notebook, functions).names
        return ({*unused_arguments(notebook[name])} - {"self"}) | ({*named} & {*functions})

    def reuse_mistakes(self, recording: Recording) -> None:
        """Take the known mistakes' results from a recording of this very lesson."""
        self._mistakes |= {name: key["mistakes"] for name, key in recording["exercises"].items()}

    def worked(self, name: str) -> list[WorkedTable | None]:
        """Each shown case worked by hand, as numbers. A case that counts lines is too long."""
        if name not in self._worked:
            key, work = self.key(name, hidden=False), self.exercises[name].worked
            task, tables = key["task"], list[WorkedTable | None]()
            with (
                self.in_folder(),
                reference.naming_failures(f"{self.lesson}, cell {name}: `worked`"),
            ):
                for case in task["cases"][: key["shown"]] if work else []:
                    make_inputs(case, scope := scope_in(self.namespace, task), self.namespace, task)
                    given = SimpleNamespace(**self.namespace | {n: scope[n] for n in case["given"]})
                    rows = [] if "steps" in case or not work else work(given)
                    tables.append(table_of(list(rows)))
            self._worked[name] = tables
        return self._worked[name]

    def explained(self, key: Key) -> Key:
        """The key with what explains a failure."""
        exercise = self.exercises[key["task"]["name"]]
        return {
            **key,
            "mistakes": self.mistakes(exercise.name),
            "symptoms": exercise.symptoms,
            "proven": list(exercise.proven),
            "worked": self.worked(exercise.name),
        }

    def verdict(self, name: str, observations: Any, hidden: bool = True) -> Verdict:
        """Judge what `observe` reported for `key(name)["task"]`."""
        key = self.key(name, hidden)
        verdict = judge({**key, "shown": 0}, observations)  # with no case to show, it names nothing
        return judge(self.explained(key), observations) if verdict.state == "wrong" else verdict

    def recording(self) -> Recording:
        """The public half, for students."""
        keys = {name: self.explained(self.key(name, hidden=False)) for name in self.exercises}
        points = [c.metadata.get("nbgrader", {}).get("points", 0) for c in self.notebook.cells]
        automatic = sum(key["points"] for key in keys.values())
        return Recording(exercises=keys, other_points=sum(points) - automatic)
