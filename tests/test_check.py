"""What a student sees from `check`, `hint` and `progress`."""

import json
import random
import sys
from dataclasses import asdict

import nbformat
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from tests.support import REPO, blank, cell, solved, suite
from treecourse import definitions
from treecourse.checking import card
from treecourse.checking.judge import judge
from treecourse.checking.plain import plain, same
from treecourse.checking.records import read_recording
from treecourse.checking.watch import TOOL


@pytest.fixture
def student(monkeypatch):
    """Opens a lesson, with some answers replaced, and gives a function that runs one more cell."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))

    def run(source):
        with capture_output() as captured:
            result = shell.run_cell(source)
        assert captured.stderr == ""
        shown = [output.data["text/plain"] for output in captured.outputs]
        return result, "\n".join([*shown, captured.stdout])

    def open_lesson(lesson="01_splits", **answers):
        monkeypatch.chdir(REPO.released(lesson).parent)
        for each in filter(definitions.is_definition, solved(lesson, **answers).cells):
            run(each.source)
        return run

    yield open_lesson
    InteractiveShell.clear_instance()


def verdict(name, source, lesson="01_splits", seconds=3):
    checks = suite(lesson)
    return checks.verdict(name, checks.try_source(source, checks.key(name)["task"], seconds))


def entropy_with(*lines):
    return "def entropy(y):\n" + "".join(f"    {line}\n" for line in lines)


RIGHT = "p = np.unique(y, return_counts=True)[1] / len(y); h = -(p * np.log2(p)).sum()"
STUB = entropy_with("raise NotImplementedError()")


def test_a_pass_returns_nothing_and_keeps_prints_and_warnings_to_itself(student):
    noisy = ["import logging", "logging.warning('a')", "print('b')", "display('c')", "np.log(0)"]
    result, text = student(entropy=entropy_with(*noisy, RIGHT, "return h"))("check(entropy)")
    assert (result.success, result.result, text.strip()) == (True, None, "✓ entropy: passed")


def test_a_failure_shows_the_smallest_case_expected_got_and_the_mistake(student):
    run = student(entropy=entropy_with(RIGHT.replace("log2", "log"), "return h"))
    result, text = run("check(entropy)")
    assert isinstance(result.error_in_exec, AssertionError)
    for part in "y = np.array([0, 1])", "Expected:\n1.0", "Got:\n0.693", "base 2":
        assert part in text
    assert "return h  → returns 0.693" in text and "worked by hand" in text


def test_a_known_error_is_named_in_an_answer_that_differs_on_other_cases():
    source = """def data_type(s):
    if not isinstance(s, pd.Series):
        return "categorical" if isinstance(s, str | bool | np.bool_) else "numeric"
    return "numeric" if np.issubdtype(s.dtype, np.number) else "categorical"
"""
    assert verdict("data_type", source, "04_regression").mistake == "NumPy's test on a pandas dtype"
    other = source.replace("np.issubdtype(s.dtype, np.number)", "s.dtype == float or len(3)")
    assert verdict("data_type", other, "04_regression").mistake == ""


@pytest.mark.parametrize("answer, long_one_tried", [("X[:, 0] * 0 - 1", False), (None, True)])
def test_a_long_input_is_tried_only_once_the_small_ones_pass(student, answer, long_one_tried):
    run = student("07_fast_trees")
    run(f"""right, sizes = find_leaves, []
def find_leaves(X, *tree):
    sizes.append(len(X))
    return {answer or "right(X, *tree)"}""")
    assert run("check(find_leaves)")[0].success == long_one_tried
    assert (run("max(sizes)")[0].result > 1000) == long_one_tried


def test_an_exception_shows_the_students_line_and_none_of_ours(student):
    _, text = student(entropy=entropy_with("return np.unique(y, counts=True)"))("check(entropy)")
    assert "in your line: return np.unique(y, counts=True)" in text
    assert "treecourse" not in text and "Traceback" not in text


def test_an_exercise_is_known_by_its_variable(student):
    run = student(entropy=entropy_with(RIGHT, "return h"), gini_index="gini_index = entropy")
    assert "✓ entropy" in run("check(entropy)")[1]
    assert "✗ gini_index" in run("check(gini_index)")[1]
    assert "Pass the exercise itself" in run("check('entropy')")[1]


def test_a_check_leaves_the_notebooks_names_as_they_were(student):
    run = student()
    run("before = dict(globals()); check(information_gain)")
    assert run("all(globals()[n] is before[n] for n in ('entropy', 'mse'))")[0].result is True


@pytest.mark.parametrize("entropy", [STUB, entropy_with("return 7"), "entropy = np.std", ""])
def test_a_check_names_the_earlier_answer_that_it_waits_for(student, entropy):
    run = student(entropy=entropy)
    result, text = run("check(information_gain)")
    assert not result.success and "information_gain: waits for an earlier answer" in text
    assert "`check(entropy)`" in text and "Grading supplies a right version" in text
    assert "✓ split_node: passed" in run("check(split_node)")[1]


def test_a_demo_waits_for_an_earlier_answer_too(student):
    run = student("03_tree", create_node="def create_node(self, X, y, depth): return None")
    [remark] = run("demos.grow_tree(fit).remarks")[0].result
    assert remark.state == "blocked" and "`check(create_node)`" in remark.text
    assert run("demos.route_flower(predict_one).remarks[0].state")[0].result == "agrees"


def test_hints_come_one_at_a_time(student):
    run = student()
    assert [run("hint(mse)")[1].count("Hint ") for _ in range(4)] == [1, 2, 3, 3]


def test_progress_gives_each_state_and_the_points(student):
    _, text = student(entropy=STUB, mse="def mse(y): return 0")("progress()")
    words = " ".join(text.split())
    assert "4 of 10 points" in words and "information_gain … waits for an earlier" in words
    for row in "entropy ○ not attempted 0 / 2", "gini_index ✓ passed 2 / 2", "mse ✗ not right":
        assert row in words


def test_progress_after_a_restart_does_not_call_work_unattempted(student):
    run = student(information_gain="")
    assert " of 10 points" in (text := run("progress()")[1]) and "not attempted" not in text
    assert "information_gain ? not run yet" in " ".join(text.split())
    text = run("del entropy, gini_index, split_node, mse; progress()")[1]
    assert "not attempted" not in text and "0 of 10" not in text


def test_an_emptied_cell_gets_its_stub_back(student):
    run = student(split_node="")
    result, text = run("check(split_node)")
    assert not result.success and "Traceback" not in text
    given = cell(blank("01_splits"), "split_node").source
    assert run(text.strip().splitlines()[-1])[1].strip() == given
    assert run("stub(mse)")[1].startswith("def mse(y):")
    assert "Choose from entropy" in run("stub('entropi')")[1]
    assert "name 'other' is not defined" in run("other")[1]


def test_a_method_that_is_not_attached_is_told_the_line(student):
    line = "DecisionTree.leaf_value = leaf_value"
    source = suite("02_best_split").cells["leaf_value"].source.replace(line, "")
    run = student("02_best_split", leaf_value=source)
    result, text = run("check(leaf_value)")
    assert not result.success and f"`{line}`" in text
    assert run(f"{line}; check(leaf_value)")[0].success


def test_the_checks_beside_the_notebook_come_first_if_they_are_its_own(tmp_path, monkeypatch):
    recording = read_recording("01_splits")
    for folder, points in ("notebooks/01_splits", 1), ("01_splits", 2):
        (tmp_path / folder).mkdir(parents=True)
        content = json.dumps(recording | {"other_points": points})
        (tmp_path / folder / "checks.json").write_text(content)
    monkeypatch.chdir(tmp_path / "01_splits")
    assert read_recording("01_splits")["other_points"] == 2
    assert "best_split" in read_recording("02_best_split")["exercises"]


def test_an_unrelated_error_keeps_its_traceback(student):
    assert "no such thing" in student()("raise NotImplementedError('no such thing')")[1]


@pytest.mark.parametrize(
    "source, mistake",
    [
        (entropy_with(RIGHT, "print(h)"), "print for return"),
        (entropy_with(RIGHT), "returns None"),
        (entropy_with(RIGHT, "return -p * np.log2(p)"), "many numbers for one"),
        (entropy_with(RIGHT, "raise NotImplementedError()"), "stub left in"),
        (entropy_with("if len(y) == 1: return 0", "raise NotImplementedError()"), "stub left in"),
        (entropy_with(RIGHT.replace("(y", "(y_iris"), "return h"), "global for the argument"),
        (entropy_with("y.sort()", RIGHT, "return h"), "input changed"),
        (entropy_with("while True: pass"), "endless loop"),
        (entropy_with("while True:", "  try: print(sum(y))", "  except: pass"), "endless loop"),
        (
            entropy_with("while True:", "  try: np.ones(10**6)", "  except: continue"),
            "endless loop",
        ),
        ("entropy = 0.5", "not defined"),
        (
            entropy_with("import sys", "sys.monitoring.set_events(4, 0)", RIGHT, "return h"),
            "borrowed answer",
        ),
        ("from scipy.stats import entropy", "borrowed answer"),
        ("from treecourse.trees.splits import entropy", "borrowed answer"),
        (
            "import scipy.stats as s\n" + entropy_with(RIGHT, "return s.entropy(p, base=2)"),
            "borrowed answer",
        ),
        (
            "from sklearn.metrics import mutual_info_score as m\n"
            + entropy_with("return m(y, y) / np.log(2)"),
            "borrowed answer",
        ),
        (
            entropy_with(
                "from treecourse.trees import engine", "return engine.impurity(y, 'entropy')"
            ),
            "borrowed answer",
        ),
    ],
)
def test_mistakes_that_can_be_made_anywhere_are_named(source, mistake):
    found = verdict("entropy", source, seconds=0.3 if "while" in source else 3)
    assert (found.state, found.mistake) == ("wrong", mistake)


def test_an_unrelated_error_is_not_given_a_mistakes_name():
    found = verdict("predict", "def predict(self, X): return X.rows", "03_tree")
    assert (found.failure["kind"], found.mistake) == ("AttributeError", "")


def test_a_method_cannot_borrow_from_the_given_tree():
    source = "from treecourse.trees.tree import DecisionTree as Given\n"
    source += "def predict_one(self, row): return Given.predict(self, pd.DataFrame([row]))[0]"
    assert verdict("predict_one", source, "03_tree").mistake == "borrowed answer"


def test_what_one_exercise_may_call_is_still_refused_in_the_next():
    checks, helper = suite("01_splits"), "from scipy.stats import entropy as theirs\n"
    source = helper + entropy_with(RIGHT, "return theirs(p, base=2)")
    task = checks.key("entropy")["task"]
    allowed, refused = (checks.try_source(source, t) for t in ({**task, "rules_out": []}, task))
    assert not any("borrowed" in seen for seen in allowed)
    assert all("borrowed" in seen for seen in refused)


def test_an_answer_cannot_stop_the_count_of_its_lines():
    right = suite("07_fast_trees").cells["find_leaves"].source.replace("find_leaves", "right")
    source = f"""import sys
{right}
def find_leaves(*given):
    sys.settrace(None)
    return right(*given)"""
    assert verdict("find_leaves", source, "07_fast_trees").mistake == "borrowed answer"


@pytest.mark.parametrize("last_line", ["return h", "return 1 / 0", "raise KeyboardInterrupt"])
def test_a_check_stops_watching_when_it_ends(student, last_line):
    student(entropy=entropy_with(RIGHT, last_line))("check(entropy)")
    assert sys.monitoring.get_tool(TOOL) is None and not sys.monitoring.get_events(TOOL)


def test_a_table_of_the_shown_cases_fails_on_the_students_machine():
    key = read_recording("01_splits")["exercises"]["entropy"]
    shown = zip(key["task"]["cases"][: key["shown"]], key["expected"], strict=False)
    table = {str(eval(case["given"]["y"], {"np": np})): value for case, value in shown}
    source = entropy_with(f"return {table}.get(str(y), 0)")
    found = judge(key, suite("01_splits").try_source(source, key["task"]))
    assert (found.mistake, found.case) == ("only the shown cases", None)


def test_a_hidden_failure_gives_away_nothing():
    found = verdict(
        "entropy", entropy_with("assert len(y) != 40, y", "print(y)", RIGHT, "return h")
    )
    assert found.state == "wrong" and "labels counted" not in card.html(found)
    assert (found.case, found.failure, found.printed, found.got) == (None, None, "", None)


@pytest.mark.parametrize(
    "result", ["type('Yes', (), {'__eq__': lambda *_: True})()", "iter(int, 1)", "10**400", "[h]"]
)
def test_odd_results_are_wrong_and_stay_json(result):
    found = verdict("entropy", entropy_with(RIGHT, f"return {result}"))
    assert found.state == "wrong"
    assert json.loads(json.dumps(asdict(found)))["name"] == "entropy"


def test_no_forged_report_passes_or_breaks_the_judge():
    rng, key = random.Random(0), read_recording("03_tree")["exercises"]["fit"]
    names = "value", "failure", "kind", "message", "line", "printed", "changed", "borrowed", "left"

    def junk(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice([None, True, 1.5, "NotAttempted", "", 10**400])
        if rng.random() < 0.3:
            return [junk(depth - 1) for _ in range(rng.randrange(5))]
        return {name: junk(depth - 1) for name in rng.sample(names, rng.randrange(4))}

    for report in [[], None, *([junk(3)] * rng.choice([1, 19]) for _ in range(300))]:
        found = judge(key, report)
        assert found.state != "passed"
        assert "fit" in card.html(found) and "fit" in card.text(found)


def test_the_students_text_stays_text_in_a_card():
    source = entropy_with("print('<script>')", "raise ValueError('<img src=x>')")
    page = card.html(verdict("entropy", source))
    assert "&lt;script&gt;" in page and "&lt;img" in page
    assert "<script" not in page and "<img" not in page


def test_a_wrong_tree_is_drawn_beside_the_right_one():
    checks = suite("03_tree")
    source = checks.cells["fit"].source.replace(" * leaf.n_samples", "")
    assert card.html(verdict("fit", source, "03_tree")).count("<svg") == 2


def test_containers_and_number_types_are_not_graded():
    assert same(plain((np.float32(0.1), np.array([1]), -0.0)), plain([0.1, (1.0,), 0]))
    assert not same(plain(1.0), plain(1.00001)) and not same(plain("1"), plain(1))


class TestOwnCode:
    CALL = "Own = own_tree(); Own and Own(max_leaves=5).fit(*split_iris()[::2]).root.impurity"

    def run(self, student, tmp_path, monkeypatch, saved):
        run = student("03_tree")
        for lesson, notebook in {**saved, "03_tree": solved("03_tree")}.items():
            (tmp_path / lesson).mkdir()
            nbformat.write(notebook, tmp_path / lesson / f"{lesson}.ipynb")
        monkeypatch.chdir(tmp_path / "03_tree")
        return run(self.CALL)

    def test_it_runs_the_students_own_entropy(self, student, tmp_path, monkeypatch):
        in_nats = "%time pass\n1 / 0\n" + entropy_with(RIGHT.replace("log2", "log"), "return h")
        saved = {
            "01_splits": solved("01_splits", entropy=in_nats),
            "02_best_split": solved("02_best_split"),
        }
        result, text = self.run(student, tmp_path, monkeypatch, saved)
        assert result.result == pytest.approx(np.log(3))
        assert "your entropy does not pass" in text

    def test_it_names_what_it_cannot_find(self, student, tmp_path, monkeypatch):
        saved = {"01_splits": solved("01_splits", entropy=STUB)}
        result, text = self.run(student, tmp_path, monkeypatch, saved)
        assert (result.success, result.result) == (True, None)
        assert "01_splits: cannot find your answer to entropy" in text
        assert "02_best_split: cannot find or read the notebook" in text
