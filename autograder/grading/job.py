"""The two steps of grading one submission: repair its notebook, and then run it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from nbformat import NotebookNode

from autograder.grading import NotGraded
from autograder.grading.marking import Marking
from autograder.grading.master import Master
from autograder.grading.reading import StudentNotebook
from autograder.grading.repair import Repairer
from autograder.grading.sandbox import Sandbox
from autograder.grading.statements import Statement, split
from autograder.grading.workers import Killed
from treecourse.checking.judge import Verdict

ATTEMPTS = 3
SUSPECT_NAMES = re.compile(
    r"treecourse\.(?:trees|lessons)|engine(?=\.|import)|settrace|sys\.monitoring"
)


@dataclass
class Job:
    master: Master
    sandbox: Sandbox
    submitted: StudentNotebook
    files: dict[str, bytes] = field(default_factory=dict)  # those beside the notebook
    repairs: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def repair(self) -> NotebookNode:
        repairer = Repairer(self.master, self.submitted)
        notebook = repairer.notebook()
        self.repairs += repairer.notes + self.suspect_code(notebook)
        return notebook

    def suspect_code(self, notebook: NotebookNode) -> list[str]:
        """Note code that may hide a call to the course's modules, which a check can miss."""
        own = {statement.normal_form for statement in self.own_code(notebook)}
        own |= {data.decode(errors="replace") for n, data in self.files.items() if n[-3:] == ".py"}
        if words := sorted({word for code in own for word in SUSPECT_NAMES.findall(code)}):
            return [f"Please read: the student's code mentions {' and '.join(words)}."]
        return []

    def own_code(self, notebook: NotebookNode) -> list[Statement]:
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        return [s for cell in cells for s in split(cell.source) if self.master.is_new(s)]

    def execute(self, notebook: NotebookNode) -> None:
        code = "\n".join(statement.source for statement in self.own_code(notebook))
        marking = self.mark(notebook, code)
        self.repairs += marking.notes
        self.verdicts = marking.verdicts

    def mark(self, notebook: NotebookNode, code: str) -> Marking:
        start, limits = partial(self.sandbox.start, self.files, code), self.sandbox.limits
        for _ in range(ATTEMPTS):
            marking = Marking(notebook, self.master, start, limits)
            with suppress(Killed):
                marking.run()
                return marking
        raise NotGraded(
            "Its process was killed each time, perhaps for lack of memory. "
            "Grade again with fewer --jobs."
        )
