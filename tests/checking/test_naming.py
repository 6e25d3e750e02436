"""Wrong answers that no cases file lists, and the names that they get."""

import random

import numpy as np
import pandas as pd
import pytest

from autograder.authoring import Exercise, case
from autograder.authoring.suite import Suite
from tests.checking.support import checked, edited
from tests.support import REPO, suite
from treecourse.checking import card, errors, symptoms
from treecourse.checking.judge import judge, verdict_only
from treecourse.checking.records import read_recording
from treecourse.checking.relations import Miss, relation
from treecourse.checking.watch import unused_arguments

HEAP = """
import heapq
def fit(self, X, y):
    self.root, self.n_leaves, self.depth = self.create_node(X, y, 0), 1, 0
    heap = [(-self.root.gain * len(y), self.root, X, y)]
    while heap[0][0] < 0 and self.n_leaves != self.max_leaves:
        _, node, X, y = heapq.heappop(heap)
        parts = split_node(X, y, node.feature, node.threshold)
        node.left, node.right = (self.create_node(*parts[k:k + 2], node.depth + 1) for k in (0, 2))
        for child, k in (node.left, 0), (node.right, 2):
            heapq.heappush(heap, (-child.gain * child.n_samples, child, *parts[k:k + 2]))
        self.n_leaves, self.depth = self.n_leaves + 1, max(self.depth, node.depth + 1)
    return self
"""
REMOVING = """
def cross_validate(train, X, y, folds):
    scores = []
    for fold in folds:
        others = list(folds)
        others.remove(fold)
        rest = np.concatenate(others)
        scores.append(score(train(X.iloc[rest], y[rest]), X.iloc[fold], y[fold]))
    return scores
"""
VALUES = """
from collections import Counter
def gini_index(y):
    counts = np.array(Counter(y).values())
    return 1 - ((counts / len(y)) ** 2).sum()
"""
REMEMBERING = """
def mse(y, squares=[]):
    for value in y:
        squares.append((value - y.mean()) ** 2)
    return np.mean(squares)
"""
NOT_OBJECT = """
def data_type(s):
    if isinstance(s, pd.Series):
        return "numeric" if s.dtype != "O" else "categorical"
    return "categorical" if isinstance(s, str | bool | np.bool_) else "numeric"
"""
FEW_VALUES = (
    "(X[feature] == threshold if X[feature].nunique() < len(X) / 20 else X[feature] < threshold)"
)
PRIORITY = "leaf.gain * leaf.n_samples"


@pytest.fixture
def no_symptoms(monkeypatch):
    """Leaves the rules that hold for any exercise."""
    monkeypatch.setattr(symptoms, "first_shown", lambda *_: None)


@pytest.mark.parametrize(
    "exercise, answer, label",
    [
        ("01 split_node", {"X[feature].to_numpy() < threshold": FEW_VALUES}, "== for <"),
        ("03 fit", {f"[{PRIORITY}": f"[round({PRIORITY}, 9)"}, "priorities rounded"),
        ("05 permutation_importance", {"return falls": "return np.round(falls, 4)"}, "rounded"),
        (
            "08 bootstrap",
            {"np.delete(np.arange(n), drawn)": "np.array([r for r in range(n) if r not in drawn])"},
            "empty array of floats",
        ),
        ("03 predict_one", {"not node.is_leaf()": "node.value is None"}, "value taken for a leaf"),
        ("03 predict_one", {"not node.is_leaf()": "node.value == None"}, "value taken for a leaf"),
        (
            "05 k_folds",
            "def k_folds(n, k, rng):\n    yield from np.array_split(rng.permutation(n), k)",
            "generator for the list",
        ),
        (
            "05 impurity_importance",
            {"node.gain": "node.impurity - sum(n.n_samples * n.impurity for n in leaves(node))"},
            "credit for the whole branch",
        ),
        (
            "05 impurity_importance",
            {"credit / credit.sum()": "sorted(credit / credit.sum(), reverse=True)"},
            "features reordered",
        ),
        ("08 oob_error", {"y[heard]": "y[: sum(heard)]"}, "predictions out of step with rows"),
        ("01 gini_index", VALUES, "dictionary view for a list"),
        ("02 best_split", {"X[feature].to_numpy()": "X[:, 0]"}, "array indexing on a DataFrame"),
        ("03 fit", HEAP, "tie falls through to the next item"),
        ("05 cross_validate", REMOVING, "array looked up in a list"),
        ("01 mse", {"np.mean(y)": "np.full_like(y, y.mean())"}, "fractions in an integer array"),
        (
            "08 boost",
            {"= start\n": "= np.full_like(y, start)\n", "predicted = predicted +": "predicted +="},
            "fractions in an integer array",
        ),
        ("04 data_type", NOT_OBJECT, "only object is categorical"),
        ("01 mse", "def mse(y):\n    total = {}\n    total[0] += y.size", "total not started"),
        ("01 mse", REMEMBERING, "right on the first call only"),
        ("01 mse", {"float(np": "-float(np"}, "negated"),
        ("01 gini_index", {"float(1 -": "len(y) * float(1 -"}, "n times too large"),
        ("01 mse", {"float(np": "1 + float(np"}, "off by one"),
        (
            "01 information_gain",
            {"    return gain": "        return gain"},
            "return inside the loop",
        ),
        ("01 split_node", "def split_node(X, y, *rest):\n    return X, y", "wrong number of parts"),
        (
            "03 predict",
            "def predict(self, X):\n    yield from map(self.predict_one, X)",
            "generator for a list",
        ),
        ("01 mse", "def mse(y):\n    raise ValueError(y)", "error for a result"),
        ("01 mse", {"float(np": "0 * (1 / (len(y) - 2)) + float(np"}, "special case left out"),
        ("01 mse", "def mse(y):\n    y.sum() / len(y)\n    return len(y)", "result not kept"),
        ("01 mse", {"float(np": "np.nan * float(np"}, ""),
        ("01 mse", {"float(np": "np.log(len(y) - 1) + float(np"}, ""),
        (
            "01 mse",
            {"    errors = y": "    y = y[:100]\n    errors = y"},
            "wrong only on a large input",
        ),
        ("06 class_shares", "def class_shares(root, X):\n    return X.rows(root)", ""),
        ("01 mse", {"float(np": "1e-4 * len(y) + float(np"}, "small constant added"),
        (
            "01 gini_index",
            {"counts / len(y)": "np.round(counts / len(y), 3)"},
            "rounded on the way",
        ),
        ("03 create_node", {"self.impurity(y)": "np.ptp(y) + 0.3"}, ""),
        (
            "07 find_leaves",
            {"            return at": "            return at * 1.0"},
            "float for a whole number",
        ),
        (
            "11 partial_dependence",
            {"X.copy()": "X.loc[X.index].copy()"},
            "index labels and positions",
        ),
        ("08 vote", {".argmax()": ".argmax().astype(str)"}, "wrong type"),
        (
            "06 best_threshold",
            {"return best": "return best[2], not best[1], best[0]"},
            "parts swapped",
        ),
        ("06 best_subset", {"return best": "return best[0], 100 * best[1]"}, "constant factor"),
    ],
)
def test_the_card_has_a_failing_input_and_the_cause(exercise, answer, label):
    verdict = checked(exercise, answer)
    assert (verdict.state, verdict.mistake) == ("wrong", label), card.text(verdict)
    assert verdict.case


@pytest.mark.parametrize(
    "exercise, answer, label",
    [
        ("01 mse", "def mse(y):\n    return -np.std(y)", "square root taken"),
        (
            "09 standard_error",
            {"ddof=1": "", "(total))": "(total).round(2))"},
            "population variance",
        ),
        ("05 impurity_importance", {"credit / credit.sum()": "credit**2"}, "not scaled"),
        ("05 k_folds", "def k_folds(n, k, rng):\n    return [[0]] * k", "rows repeated or missed"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_known_mistake_is_named_although_the_results_are_not_its_own(exercise, answer, label):
    assert checked(exercise, answer).mistake == label


@pytest.mark.parametrize(
    "exercise, answer, label",
    [
        (
            "11 path_contributions",
            {"child.value": "(child.value or parent.value)"},
            "wrong only with a 0",
        ),
        ("03 grow", {"node.gain > 0": "node.feature"}, "wrong only with a 0"),
        ("12 smooth", {"    return (": "    m = 3\n    return ("}, "argument not used"),
        ("11 partial_dependence", {"mean(axis=0)": "mean(axis=0) - curves.mean()"}, "shifted"),
        (
            "05 permutation_importance",
            {
                "    before,": "    rng = np.random.RandomState(1)\n    before,",
                "return falls": "return np.round(falls, 4)",
            },
            "rounded",
        ),
    ],
)
def test_a_general_kind_of_mistake_is_named(exercise, answer, label, no_symptoms):
    assert checked(exercise, answer).mistake == label


def test_an_argument_that_is_overwritten_on_one_path_only_counts_as_used():
    def answer(always, sometimes, later):
        always = 3
        later = later + 1
        if later:
            sometimes = 3
        return always + sometimes

    assert unused_arguments(answer) == ["always"]


def test_results_that_are_all_nan_are_not_the_same_tree_every_round(no_symptoms):
    verdict = checked("10 boost", {"grow(bins, g,": "grow(bins, g * np.nan,"})
    assert verdict.mistake == "" and "gives `nan`" in verdict.advice


def test_one_equal_result_does_not_name_a_mistake_that_the_code_does_not_show():
    twice = checked("12 best_threshold", {"return value * y": "return 2 * value * y"})
    assert (twice.state, twice.mistake) == ("wrong", "a sale counts for too much")


def test_an_error_on_many_cases_is_not_taken_for_a_special_case(no_symptoms):
    verdict = checked("01 mse", {"float(np": "0 * (1 / (len(y) == 1)) + float(np"})
    assert (verdict.state, verdict.mistake) == ("wrong", "")


def test_the_case_shown_is_one_that_the_unused_argument_decides():
    verdict = checked("10 split_gain", {"+ l2": "+ 1", " / 2": ""})
    assert verdict.mistake == "penalty left out" and verdict.case["given"]["l2"] != "1.0"


def test_a_relation_in_one_field_of_a_tree_names_the_field():
    verdict = checked("03 grow", {"    return node": "    node.depth += 1\n    return node"})
    assert verdict.mistake == "off by one" and "`depth`" in verdict.advice


def test_a_mistake_in_one_part_is_named_beside_an_unknown_one_in_another(no_symptoms):
    edits = {"p * (1 - p)": "p * (1 - y)", "return loss": "return loss + y"}
    assert checked("10 loss_terms", edits).mistake == "label in the Hessian"


def test_a_card_with_no_name_lists_the_simpler_cases_that_pass():
    verdict = checked("01 mse", {"float(np": "(len(y) > 1) * np.sin(y.sum()) + float(np"})
    assert verdict.mistake == "" and "It is right with a single value." in card.text(verdict)
    assert "It is right with" not in card.text(verdict_only(verdict, ["entropy"]))


def test_a_card_says_so_if_the_result_is_right_but_an_input_changed():
    verdict = checked("01 mse", "def mse(y):\n    y[:] = y - y[0]\n    return y.var()")
    assert "The result is right." in card.text(verdict)
    assert "The result is right." not in card.text(checked("01 mse", {"float(np": "-float(np"}))


def test_a_library_function_is_not_named_after_its_decorator():
    answer = """
    from sklearn.metrics import accuracy_score
    def accuracy(y_true, y_pred):
        return accuracy_score(y_true, y_pred)
    """
    assert "It calls `sklearn`," in checked("03 accuracy", answer).advice


def test_a_result_of_only_zeros_is_not_taken_for_two_known_mistakes(no_symptoms):
    verdict = checked("11 shapley_values", {"known | {feature}": "known"})
    assert (verdict.state, verdict.mistake) == ("wrong", "")


@pytest.mark.parametrize("own_helper", [False, True])
def test_an_error_inside_an_earlier_answer_is_put_down_to_its_argument(own_helper):
    answer = "def predict(self, X): return [self.predict_one(X.iloc[:2]) for _ in X.index]"
    others = {"predict_one": edited("03 predict_one", {})} if own_helper else {}
    verdict = checked("03 predict", answer, **others)
    assert verdict.mistake == "wrong argument" and "`predict_one`" in verdict.advice


def test_a_recursion_that_overflows_inside_a_helper_is_still_endless():
    answer = "def grow(self, X, y, depth): self.leaf_value(y); return grow(self, X, y, depth)"
    assert checked("03 grow", answer).mistake == "endless recursion"


def test_an_error_in_the_students_own_helper_keeps_its_explanation():
    answer = "def size(y): return 1 if y else 0\ndef mse(y): return size(np.append(y, y))"
    assert checked("01 mse", answer).mistake == "many truth values for one"


def test_a_symptom_needs_the_mistakes_failures_unless_it_is_proven():
    key = read_recording("01_splits")["exercises"]["mse"]
    answer = "def mse(y): return 77.0 if len(y) == 1 else np.var(y)"
    seen = suite("01_splits").try_source(answer, key["task"])
    key["symptoms"] = {"sample variance": "got == 77"}
    assert judge(key, seen).mistake == ""
    assert judge({**key, "proven": ["sample variance"]}, seen).mistake == "sample variance"


def test_a_limit_on_the_depth_of_a_walk_is_found_and_its_error_is_not_blamed():
    answer = """
    def predict_one(self, row):
        node = self.root
        for _ in range(100):
            if node.is_leaf():
                return node.value
            node = node.left if row[node.feature] < node.threshold else node.right
        return 1 if np.arange(2) else 0
    """
    assert checked("03 predict_one", answer).mistake == "wrong only on a large input"


def test_results_of_only_0_and_1_are_not_called_rounded(no_symptoms):
    answer = "def class_shares(root, X): return (right(root, X) > 0.5) * 1.0"
    right = edited("06 class_shares", {"class_shares": "right"})
    assert checked("06 class_shares", f"{right}\n{answer}").mistake != "rounded"


def test_a_card_does_not_call_the_same_kind_of_case_right_and_wrong():
    answer = """def best_threshold(y, p, value, cost):
    order = np.argsort(p, kind="stable")[::-1]
    return p[order][np.cumsum(value * y[order] - cost).argmax()]"""
    key = read_recording("12_decisions")["exercises"]["best_threshold"]
    verdict = judge({**key, "mistakes": []}, suite("12_decisions").try_source(answer, key["task"]))
    assert "same p" in verdict.case["about"] and verdict.passes
    assert verdict.case["about"] not in verdict.passes


def test_a_short_float_type_is_named():
    answer = "def mse(y): return np.var(y, dtype=np.float16 if len(y) == 3 else float)"
    assert checked("01 mse", answer).mistake == "too few digits"


def test_a_card_with_no_name_avoids_a_case_whose_description_suggests_a_cause():
    answer = {"impurity(": "(gini_index if impurity is gini_index else entropy)("}
    verdict = checked("01 information_gain", answer)
    assert (verdict.mistake, verdict.case["about"]) == ("", "numbers")


def test_a_symptom_that_cannot_be_evaluated_names_nothing():
    assert symptoms.holds("got[0] > 1", {"got": [2]})
    assert not symptoms.holds("got[0] > 1", {"got": None}) and not symptoms.holds("got", {})


def test_a_symptom_whose_mistake_was_removed_names_nothing():
    key, source = read_recording("01_splits")["exercises"]["mse"], "def mse(y): return 77"
    seen = suite("01_splits").try_source(source, key["task"])
    verdict = judge({**key, "symptoms": {"removed": "True"}}, seen)
    assert (
        verdict.state == "wrong" and verdict.mistake == judge({**key, "symptoms": {}}, seen).mistake
    )


@pytest.mark.parametrize(
    "order",
    [
        "np.random.permutation(X.columns).tolist()",
        "np.random.default_rng().permutation(X.columns).tolist()",
        "__import__('random').sample(list(X.columns), X.shape[1])",
    ],
)
def test_columns_in_random_order_always_fail_in_the_same_way(order):
    verdicts = []
    for seed in 0, 1:
        random.seed(seed)
        np.random.seed(seed)
        verdicts.append(checked("02 best_split", {"in X.columns": f"in {order}"}))
        assert random.random() == random.Random(seed).random()
        assert np.random.random() == np.random.RandomState(seed).random()
    assert verdicts[0].mistake == "depends on chance" and verdicts[0] == verdicts[1]
    assert verdicts[0].got != verdicts[0].expected


def test_chance_or_memory_that_changes_no_result_is_no_mistake():
    assert checked("01 mse", {"y - np.mean(y)": "np.random.permutation(y) - y.mean()"}).state == (
        "passed"
    )
    counting = "def mse(y, calls=[]):\n    calls.append(1)\n    return np.var(y)"
    assert checked("01 mse", counting).state == "passed"


@pytest.mark.parametrize(
    "exercise, answer",
    [
        ("02 best_split", {"in X.columns": "in set(X.columns)"}),
        ("02 leaf_value", {"classes[np.argmax(counts)]": "max(set(y), key=list(y).count)"}),
        ("04 fit", {"in X.columns": "in set(X.columns)"}),
        ("06 ordered_subsets", {"sorted(set(x.tolist()))": "set(x.tolist())"}),
    ],
)
def test_the_order_of_a_set_never_passes(exercise, answer):
    assert checked(exercise, answer).state == "wrong"


def test_one_number_for_goes_left_passes_only_if_the_students_own_copes():
    one_by_one = {
        "goes_left(x, root.threshold, root.gaps_left)": (
            "np.array([goes_left(v, root.threshold, root.gaps_left) for v in x], dtype=bool)"
        )
    }
    assigning = "def goes_left(x, t, gaps):\n    m = x < t\n    m[np.isnan(x)] = gaps\n    return m"
    assert checked("06 class_shares", one_by_one).state == "passed"
    verdict = checked("06 class_shares", one_by_one, goes_left=assigning)
    assert verdict.state == "wrong" and "A single value is used here" in card.text(verdict)


@pytest.mark.parametrize(
    "pairs, label",
    [
        ([(0.123456, 0.12), (0.5678, 0.57)], "rounded"),
        ([([1.5, 2], [-1.5, -2])], "negated"),
        ([([3, 7, 9], [2, 6, 8])], "off by one"),
        ([(0, 1), (2, 3)], None),
        ([(0.25, 0.2499), (0.75, 0.7497)], None),
        ([(0.25, 1e-17), (0.75, 0)], None),
        ([([0.1, 0.7, 0.2], [0.1, 0.2, 0.7])], "reordered"),
        ([([[1, 2, 3], [4, 5, 6]], [[1, 4], [2, 5], [3, 6]])], "transposed"),
        ([(0.25, 25), (0.5, 50)], "constant factor"),
        ([(0.25, 1.25)], None),
        ([([True, False], [False, True])], None),
        ([(0.3, -0.3), (0.4, 0.9)], None),
    ],
)
def test_a_relation_is_named_only_if_it_holds_throughout_and_is_no_coincidence(pairs, label):
    found = relation([Miss(*pair, {}) for pair in pairs])
    assert (found and found[0]) == label


def test_two_mistakes_with_the_same_results_give_no_name():
    key = read_recording("01_splits")["exercises"]["entropy"]
    twin = {**key["mistakes"][0], "label": "another mistake"}
    source = edited("01 entropy", {"np.log2": "np.log"})
    seen = suite("01_splits").try_source(source, key["task"])
    assert judge(key, seen).mistake == "natural log"
    both = judge({**key, "mistakes": [*key["mistakes"], twin]}, seen)
    assert both.mistake not in ("natural log", "another mistake")


def test_a_larger_public_case_is_shown_only_by_the_students_own_check():
    source = edited("01 mse", {"y - np.mean(y)": "y - np.mean(y) + (len(y) == 7)"})
    assert checked("01 mse", source).case["about"] == "decimal numbers"
    checks = suite("01_splits")
    graded = checks.verdict("mse", checks.try_source(source, checks.key("mse")["task"]))
    assert graded.state == "wrong" and "decimal" not in card.html(graded)


def test_a_hidden_case_that_ignores_the_seed_is_not_released():
    checks = Suite(REPO, "01_splits")
    hidden = [case("a secret", y=np.array([123, 456]))]
    public = [case("one row", y=np.array([1]))]
    checks.exercises["mse"] = Exercise("mse", "mse(y)", public, lambda rng: hidden, [], ("",) * 3)
    assert "456" in str(checks.task("mse")) and "456" not in str(checks.task("mse", hidden=False))


def test_a_number_from_a_run_beside_the_reference_stays_out_of_the_advice():
    verdict = checked("01 mse", {"float(np": "4321 * float(np"})
    assert "4321" in verdict.advice
    hushed = verdict_only(verdict, ["entropy"])
    assert "4321" not in card.html(hushed) + card.text(hushed)


@pytest.mark.parametrize(
    "line, label",
    [
        ("y.iloc[0]", "pandas method on an array"),
        ("y.append(1)", "list method on an array"),
        ("[1, 2] / 3", "array operation on a list"),
        ("y > 0 & y < 3", "& without brackets"),
        ("not y", "many truth values for one"),
        ("y[: len(y) / 2]", "float for a whole number"),
        ("y.sum / 2", "method not called"),
        ("y.size()", "value called as a function"),
        ("y.sort()[0]", "None used as a value"),
        ("numpy.sum(y)", "unknown name"),
        ("(lambda a, b: a)(1)", "wrong number of arguments"),
        ("y + np.ones(5)", "shapes do not match"),
        ("y[0, 0]", "no such axis"),
        ("y[:0].max()", "nothing to choose from"),
        ("y[9]", "position out of range"),
        ("y['a']", "not a position"),
        ("pd.Series(y)[9]", "no such key"),
        ("np.isnan(y.astype(str))", "arithmetic on text"),
        ("int(y)", "array for a single value"),
        ("{y: 1}", "array as a key"),
        ("np.array([y, y[:1]])", "arrays of different lengths"),
        ("np.array(y, y)", "array without its list"),
        ("{'feature': 1}[None]", "no question to ask"),
        ("[row['a'] for row in pd.DataFrame({'a': y})]", "name taken for a row"),
        ("set(y)[0]", "position in a set or a generator"),
        ("frozenset(y).add(3)", "unchangeable value changed"),
        ("pd.Series(y).as_matrix()", "name from an old version"),
        ("__import__('math').log(0)", "logarithm of 0"),
        ("np.sum(k for k in y)", "generator for an array"),
        ("max(['a', 'b']) + 1", "arithmetic on text"),
        ("__import__('no_such_module')", "module not installed"),
    ],
)
def test_the_usual_errors_are_explained(line, label):
    with pytest.raises(Exception) as raised:
        eval(line, {"y": np.array([1, 2]), "np": np, "pd": pd})
    failure = {"kind": raised.type.__name__, "message": str(raised.value), "line": line}
    assert errors.explain(failure).label == label


def test_an_exercises_own_advice_replaces_the_general_sentence_on_an_error():
    verdict = checked("11 path_contributions", {"parent.feature": "child.feature"})
    assert errors.explain(verdict.failure) and verdict.advice in card.text(verdict)
    assert errors.explain(verdict.failure).sentence not in card.text(verdict)
