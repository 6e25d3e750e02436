"""Lesson 03: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from autograder.authoring import (
    Code,
    Exercise,
    Mistake,
    Rng,
    case,
    large,
    made,
    rule,
    samples,
    worked,
)
from treecourse.checking.records import Case


def line(n: int) -> pd.DataFrame:
    return pd.DataFrame({"a": range(1, n + 1)})


def training(about: str, y: Any, X: Any = None, **settings: Any) -> Case:
    """A tree with these settings, and its data: by default one column that counts up."""
    X = line(len(y)) if X is None else X
    return case(about, self=made("DecisionTree", **settings), X=X, y=np.array(y))


def fitted(y: Any, X: Any = None, **settings: Any) -> Code:
    X = line(len(y)) if X is None else X
    return made(f"{made('DecisionTree', **settings)}.fit", X, np.array(y))


# An array's columns are named 0, 1 and so on. The first question here is "column 0 < 0".
AT_ZERO = "a column named 0, and a threshold of 0"
ZEROS = [0, 1, 1], pd.DataFrame({0: [-1, 1, 3]})
# Many tutorials set a smallest gain or a greatest depth, and this course does not.
TINY = training("a tiny gain, far down", [0, 0, 1e-5], criterion="mse", max_leaves=1)
LOW_GAIN = training("a gain below min_impurity", [0, 1, 0], min_impurity=0.5, max_depth=5)
CHAIN = [1, 2] * 6  # each question parts one row from the rest
SHUFFLED = ["oak", "elm", "ash"], pd.DataFrame({"a": [5, 1, 1], "b": [0, 4, 2]}, index=[2, 0, 1])
DECIMALS = pd.DataFrame({"a": [0.12345678901, 0.12345678905, 1]})


def at_depth(depth: int, made_case: Case) -> Case:
    return {**made_case, "given": {**made_case["given"], "depth": str(depth)}}


def random_nodes(rng: Rng) -> Iterator[Case]:
    for depth, kind in enumerate(samples.LABELS):
        y, X = samples.labels(rng, 9, kind), samples.frame(rng, 9)
        yield at_depth(depth, training(kind, y, X, criterion="gini", max_depth=2))
    y, X = samples.numbers(rng, 9), samples.frame(rng, 9)
    yield at_depth(5, training("numbers under mse", y, X, criterion="mse"))


ASK = "node.feature, node.threshold, node.gain = self.best_split(X, y)"
create_node = Exercise(
    "create_node",
    call="create_node(self, X, y, depth)",
    public=[
        at_depth(0, training("a node that can be split", [7, 5, 5])),
        at_depth(2, training("a pure node", [4, 4, 4])),
        at_depth(1, training("max_depth reached", [0, 1, 1], max_depth=1)),
        at_depth(1, training("one level still to go", [0, 1, 1], max_depth=2)),
        at_depth(0, training("no split that gains", [0, 1, 1], pd.DataFrame({"a": [2, 2, 2]}))),
        at_depth(0, training("two columns", [0, 1, 1], line(3).assign(b=[7, 9, 8])[["b", "a"]])),
        at_depth(3, training("numbers under mse", [1.0, 2.0, 6.0], criterion="mse")),
        at_depth(0, training(AT_ZERO, *ZEROS)),
        at_depth(0, training("two rows", [5, 7])),
        at_depth(0, training("too few rows", [7, 5, 6], min_samples_split=4)),
        at_depth(0, training("a node that is pure enough", [0, 1, 1], min_impurity=1)),
        at_depth(0, training("a threshold with many decimals", [0, 1, 1], DECIMALS)),
        at_depth(0, LOW_GAIN),
        at_depth(200, TINY),
    ],
    hidden=random_nodes,
    worked=worked.stopping_rules,
    mistakes=[
        Mistake(
            "wrong n_samples",
            "`n_samples`, the third argument of `TreeNode`, is the number of rows.",
            {"len(y), depth)": "X.size, depth)"},
        ),
        Mistake(
            "stopping rules ignored",
            "A node that has to stop gets no question: ask `should_stop`, with this node's depth.",
            {"not self.should_stop(y, depth):": "True:"},
        ),
        Mistake(
            "stop test reversed",
            "The test is the wrong way round: look for a split when the node does not stop.",
            {"if not self": "if self"},
        ),
        Mistake(
            "question not kept",
            "No node gets a question. Is `best_split` reached, and are its results stored?",
            {ASK: "self.best_split(X, y)"},
        ),
        Mistake(
            "gain not kept",
            "The node needs its gain too, or `fit` will never choose it.",
            {"node.gain =": "_ ="},
        ),
        *Mistake.forms(
            "depth not used as given",
            "`depth` is this node's own depth. Do `TreeNode` and `should_stop` get it as it is?",
            {"len(y), depth)": "len(y), depth + 1)"},
            {"should_stop(y, depth)": "should_stop(y, depth + 1)"},
        ),
        Mistake(
            "arguments out of order",
            "`TreeNode` takes the value, the impurity, the number of rows and the depth, in order.",
            {"self.leaf_value(y), self.impurity(y)": "self.impurity(y), self.leaf_value(y)"},
        ),
        Mistake(
            "impurity not called",
            "`self.impurity` is a function; the node needs the number that it gives for `y`.",
            {"self.impurity(y)": "self.impurity"},
        ),
        Mistake(
            "wrong value",
            "Every node, with or without a question, holds what `leaf_value` gives for its labels.",
            {"self.leaf_value(y)": "y[0]"},
        ),
        Mistake(
            "a stopping rule of its own",
            "This node gets no question, though `should_stop` is false and `best_split` finds "
            "one. Does another test keep it out: of the gain, the depth, the rows or a name of 0?",
            {"(y, depth):": "(y, depth) and self.best_split(X, y)[2] > 1e-7:"},
        ),
    ],
    symptoms={
        "wrong n_samples": "got['n_samples'] != len(y)",
        "depth not used as given": "got['depth'] != depth",
        "wrong value": "not any(same(got['value'], expected[f]) for f in ('value', 'impurity'))",
        "stopping rules ignored": (
            "got['feature'] and self.should_stop(y, depth) and 'one level still to go' in passed"
        ),
        "a stopping rule of its own": (
            "expected['feature'] and got['feature'] is None and 'two columns' in passed"
        ),
    },
    proven=["wrong value"],
    hints=(
        "Everything that the node needs comes from a method in the table at the top of the page.",
        "First make the `TreeNode` from its four facts. It starts with no question.",
        "Then, only if the node need not stop, store the three results of the search for the best "
        "split on it. Return the node either way.",
    ),
)


# For symptoms. Each leaf has `None` for both children, so that counts the leaves.
ONE = "about == 'one split'"
FEWER = "'a' in X and 2 <= flat(got).count(None) < flat(expected).count(None)"
NO_ROWS = "'empty sequence' in error and 'create_node' in error"
LEAVES = "flat(got['root']).count(None) / 2"


def random_growths(rng: Rng) -> Iterator[Case]:
    for depth, kind in enumerate(samples.LABELS):
        y, X = samples.labels(rng, 9, kind), samples.frame(rng, 9)
        yield at_depth(depth, training(kind, y, X, max_depth=3))


SPLITTING_MISTAKES = [
    Mistake(
        "sides swapped",
        "The rows below the threshold, with their labels, belong to the left child.",
        {"X_left, y_left, X_right, y_right =": "X_right, y_right, X_left, y_left ="},
    ),
    Mistake(
        "split_node called as a method",
        "`split_node` is a plain function, so call it without `self.` in front.",
        {"= split_node(": "= self.split_node("},
        says="'split_node'",
    ),
]
grow = Exercise(
    "grow",
    call="grow(self, X, y, depth)",
    view="grown(result)",
    public=[
        at_depth(0, training("a pure node", [1, 1])),
        at_depth(0, training("one split", [0, 1])),
        at_depth(200, TINY),
        at_depth(0, LOW_GAIN),
        at_depth(0, training("two columns, and rows out of order", *SHUFFLED)),
        at_depth(0, training("a split on each side", [0, 1, 2, 3])),
        at_depth(1, training("one level still to go", [0, 1, 2, 3], max_depth=2)),
        at_depth(0, training("no split that gains", [0, 1, 1], pd.DataFrame({"a": [2, 2, 2]}))),
        at_depth(0, training(AT_ZERO, *ZEROS)),
        at_depth(0, training("two leaves that predict the same", [0, 0, 0, 1, 0], max_depth=1)),
    ],
    hidden=random_growths,
    mistakes=[
        Mistake(
            "no base case",
            "A node whose gain is 0 has no question. It must stay a leaf, which ends the calls.",
            {"if node.gain > 0": "if True"},
        ),
        Mistake(
            "only one level grown",
            "The root's children are never split. Each may need a whole tree: does it get one "
            "from `grow`, with all the columns?",
            {"= grow(self, ": "= self.create_node("},
        ),
        Mistake(
            "wrong depth",
            "A node has the depth that is passed in, and both its children are one deeper.",
            {"depth + 1": "depth"},
        ),
        Mistake(
            "children not kept",
            "A node with a gain above 0 lacks a child. Are both recursive calls reached, and are "
            "their results stored in its `left` and `right`?",
            {"node.left = ": "", "node.right = ": ""},
        ),
        *SPLITTING_MISTAKES,
        *Mistake.forms(
            "stops too soon",
            "It leaves a node unsplit whose gain is above 0. Does `grow` get each side, with all "
            "its columns? Does a test other than that of the gain end the calls?",
            {"node.gain > 0": "node.gain > 1e-7"},
            {"node.gain > 0": "node.gain > self.min_impurity"},
        ),
        Mistake(
            "child with the wrong rows",
            "A child does not hold the rows and labels of its own side. Are they parted by this "
            "node's question, passed to the right call, and is its result stored on that side?",
            {"self, X_right, y_right": "self, X_left, y_left"},
        ),
    ],
    symptoms={
        "no base case": "error.startswith('KeyError: None')",
        "children not kept": f"{ONE} and result['gain'] > 0 and not (got['left'] and got['right'])",
        "wrong depth": (
            "[node['depth'] - depth for node in (got, got['left'], got['right'])] != [0, 1, 1]"
        ),
        "sides swapped": f"{ONE} and got['left']['value'] > got['right']['value']",
        "child with the wrong rows": f"{NO_ROWS} or {ONE} and got['left'] == got['right'] != None",
        "stops too soon": f"{FEWER} and 'one split' in passed",
    },
    hints=(
        "Start with the node for these rows. If its gain is 0, it is already the whole tree.",
        "Otherwise divide the rows with `split_node`, by the question that the node holds. It "
        "returns the left side's rows and labels, and then the right side's.",
        "Assume that `grow` already works. Call it once for each side, one level deeper, and "
        "store the two results as the node's children. Return the node in both cases.",
    ),
)


def random_fits(rng: Rng) -> Iterator[Case]:
    rules: list[dict[str, Any]] = [
        {"max_depth": 2},
        {"min_samples_leaf": 3},
        {"criterion": "gini", "min_samples_split": 7},
    ]
    for kind, limits in zip(samples.LABELS, rules, strict=True):
        yield training(kind, samples.labels(rng, 12, kind), samples.frame(rng, 12), **limits)
    y, X = samples.numbers(rng, 16), samples.frame(rng, 16)
    yield training("max_leaves under mse", y, X, criterion="mse", max_leaves=6)


def leaves(about: str, y: list[float], max_leaves: int) -> Case:
    return training(about, y, criterion="mse", max_leaves=max_leaves)


PRIORITY, PICK = "leaf.gain * leaf.n_samples", "first_largest(priorities)"
WITH_GAIN = "[at for at, priority in enumerate(priorities) if priority]"
CHILDREN = "(node.left, X_left, y_left), (node.right, X_right, y_right)"
DEEPEST, RIGHT_NODES = "max(self.depth, node.depth + 1)", "same(got['root'], expected['root'])"
ROOT_OR_STUMP = "('one split' in passed or got['root']['left'] is got['root']['right'])"
ROUNDED = "Tiny priorities tie if you round or use a fixed margin. `first_largest` does neither."
fit = Exercise(
    "fit",
    call="state_after(fit(self, X, y), self)",
    view="{**result, 'root': grown(result['root'])}",
    public=[
        training("one split", [0, 1]),
        training("a pure root", [1, 1]),
        training("a max_leaves of 1", [0, 1], max_leaves=1),
        training("a split on the right", [0, 1, 2]),
        training("a max_leaves of 2", [0, 1, 2, 3], max_leaves=2),
        training("a max_depth of 1", [0, 1, 0], max_depth=1),
        training("a shuffled index and words", *SHUFFLED),
        training("no split that gains", [0, 1, 0, 1], pd.DataFrame({"a": [1, 1, 2, 2]})),
        leaves("two tied leaves", [0, 1, 10, 11], 3),
        leaves("a better leaf on the right", [0, 3, 10, 14], 3),
        leaves("a better leaf on the left", [0, 4, 11, 14], 3),
        leaves("tiny gains, the larger on the right", [0, 1e-7, 1e-5, 1.04e-5], 3),
        leaves("a tiny gain", [0, 1e-5], 3),
        LOW_GAIN,
        leaves("a large leaf with the smaller gain", [0, 5, 20, 20, 24, 24], 3),
        leaves("a small leaf with the larger gain", [0, 5, 30, 35, 30, 35], 3),
        training(
            "a shallow leaf that is split last", [0, 1, 50, 60, 64], criterion="mse", max_depth=3
        ),
        leaves("a tie between an old leaf and a new one", [0, 1, 8, 50, 51], 4),
        case(
            "a tree that was fitted before",
            self=made("DecisionTree", max_leaves=3),
            before=made("fit", Code("self"), line(3), np.array([5, 6, 7])),
            X=line(5),
            y=np.array([0, 1, 1, 1, 1]),
        ),
        leaves("a tie that rounding error breaks", [0, 1, 10, 11.0000000000001], 3),
        training(AT_ZERO, *ZEROS),
        training("a tree that is 11 levels deep", CHAIN),
    ],
    hidden=random_fits,
    worked=worked.priorities,
    edges=["newest wins a tie", "rounding error decides", "priorities rounded"],
    mistakes=[
        Mistake(
            "self not returned",
            "`fit` ends by returning the tree itself, so that calls can be chained.",
            {"return self\n": "return None\n"},
        ),
        *Mistake.forms(
            "depth off by one",
            "The root has depth 0, and a child is one deeper than its parent.",
            {"create_node(X, y, 0)": "create_node(X, y, 1)"},
            {"create_node(X, y, 0)": "create_node(X, y, 1)", "= 1, 0": "= 1, 1"},
            {
                "node.depth + 1)\n        node.r": "node.depth)\n        node.r",
                "y_right, node.depth + 1": "y_right, node.depth",
            },
        ),
        *Mistake.forms(
            "depth shared between branches",
            "A child is not one deeper than its own parent. Does its depth come from another "
            "node, or from a running count?",
            {"node.depth + 1": "self.depth + 1"},
            {"t, node.depth + 1": "t, self.depth + 1"},
        ),
        *Mistake.forms(
            "wrong depth of the tree",
            "The nodes are right, but `self.depth` is not the depth of the deepest leaf. The root "
            "alone has depth 0, not every split adds a level, and the newest leaf can be shallow.",
            *({DEEPEST: each} for each in ("node.depth + 1", "self.depth + 1", "self.depth")),
        ),
        Mistake(
            "priority without node size",
            "A gain is per row, so a leaf's priority is its gain times its own number of rows.",
            {PRIORITY: "leaf.gain"},
        ),
        Mistake(
            "breadth first",
            "It splits the oldest leaf next, whatever its priority. Do you compare them all?",
            {PICK: f"{WITH_GAIN}[0]"},
        ),
        *Mistake.forms(
            "depth first",
            "It follows one branch down. Do you compare all the leaves, and keep the best so far?",
            {PICK: f"{WITH_GAIN}[-1]"},
            {PICK: f"{WITH_GAIN}[0]", "waiting += ": "waiting[:0] = "},
        ),
        *Mistake.forms(
            "newest wins a tie",
            "Of tied leaves the oldest is split first, and a left child is older than a right.",
            {PICK: "-1 - first_largest(priorities[::-1])"},
            {CHILDREN: "(node.right, X_right, y_right), (node.left, X_left, y_left)"},
            {"waiting += ": "waiting[:0] = "},
        ),
        *Mistake.forms(
            "wrong number of leaves",
            "It does not stop at exactly `max_leaves` leaves. Does your count start at 1, rise by "
            "one with each split, and get tested before the next?",
            {"n_leaves < self": "n_leaves <= self"},
            {"n_leaves < self": "n_leaves + 1 < self"},
        ),
        Mistake(
            "None compared",
            "`max_leaves` may be `None`, which cannot be compared with a number.",
            {"self.max_leaves is None or ": ""},
            says="NoneType",
        ),
        Mistake(
            "root not kept",
            "The root has to be stored on the tree, as `self.root`, or it is lost.",
            {"self.root = self": "root = self", "(self.root, X": "(root, X"},
        ),
        *Mistake.forms(
            "wrong rows split",
            "It never ends, or makes a node with no rows. Is the chosen leaf split by its own "
            "question, on its own rows? Does each child wait with the rows of its side?",
            {"node, X, y = ": "node, _, _ = "},
            {"y, node.feature, node.threshold": "y, self.root.feature, self.root.threshold"},
        ),
        Mistake(
            "max_leaves ignored",
            "It goes on splitting after the tree has `max_leaves` leaves.",
            {"self.max_leaves is None or self.n_leaves < self.max_leaves": "True"},
        ),
        *Mistake.forms(
            "leaves miscounted",
            "`self.n_leaves` is not the number of leaves in its tree. Does it start at 1 and rise "
            "by one with each split? Is a node split twice?",
            {"n_leaves += 1": "n_leaves += 2"},
            {"= 1, 0": "= 0, 0"},
        ),
        *Mistake.forms(
            "state kept from an earlier fit",
            "Each call starts with a new root, leaf count and depth, and with the same settings.",
            {"= 1, 0": "= self.n_leaves + 1, self.depth"},
            {"= 1, 0": "= 1, self.depth"},
            {"self.root = self.c": "self.root = self.root or self.c"},
        ),
        Mistake(
            "a leaf with no gain is split",
            "It splits a leaf whose gain is 0, which has no question. Can such a leaf be chosen, "
            "or do you take out another leaf than the one that you chose?",
            {"max(priorities) == 0": "False"},
        ),
        Mistake(
            "children not queued",
            "Only the root is ever split. Do both new leaves wait, and does the loop go on?",
            {f"waiting += [{CHILDREN}]": "waiting += [(TreeNode(0, 0, 0, 0), X, y)]"},
        ),
        Mistake(
            "rounding error decides",
            "These two priorities differ only by rounding error, so they tie. Choose with "
            "`first_largest`, which allows for that.",
            {PICK: "np.argmax(priorities)"},
        ),
        Mistake("priorities rounded", ROUNDED, {PICK: "np.argmax(np.round(priorities, 9))"}),
        Mistake(
            "priorities rounded", ROUNDED, {PRIORITY: f"round({PRIORITY}, 9)"}, mentions=("round",)
        ),
        *SPLITTING_MISTAKES,
        Mistake(
            "split leaf still waits",
            "It never ends. Does a split leaf stop waiting, and does the loop end with no gain?",
            {f"waiting.pop({PICK})": f"waiting[{PICK}]"},
        ),
        *Mistake.forms(
            "stops too soon",
            "It ends while a leaf with a gain above 0 may still be split. Print the leaves and "
            "their priorities on each pass. Is one missing or wrong, or does a test end it early?",
            {"max(priorities) == 0": "max(priorities) < 1e-7"},
            {"max(priorities) == 0": "max(priorities) == 0 or self.depth == 10"},
        ),
        Mistake(
            "wrong leaf split",
            "It has the right number of leaves, but split the wrong one. Of all the leaves, the "
            "one with the largest gain times rows is next.",
            {PRIORITY: "(leaf.gain > 0) * leaf.impurity * leaf.n_samples"},
        ),
    ],
    symptoms={
        "self not returned": "not got['returns self']",
        "state kept from an earlier fit": rule(
            "a tree that was fitted before",
            passes=["one split", "a split on the right", "a max_leaves of 2", "a tiny gain"],
        ),
        "a leaf with no gain is split": "error.startswith('KeyError: None')",
        "wrong rows split": NO_ROWS,
        "None compared": "'NoneType' in error and 'max_leaves' in error",
        "wrong number of leaves": f"got['n_leaves'] == {LEAVES} > self.max_leaves",
        "leaves miscounted": f"{RIGHT_NODES} and got['n_leaves'] != expected['n_leaves']",
        "wrong depth of the tree": f"{RIGHT_NODES} and got['depth'] != expected['depth']",
        "stops too soon": f"{FEWER} and not self.max_depth and {ROOT_OR_STUMP}",
        "wrong leaf split": (
            f"{LEAVES} == self.max_leaves and ('better' in about or 'er gain' in about) and "
            "'a split on the right' in passed and "
            "bool(got['root']['left']['left']) != bool(expected['root']['left']['left'])"
        ),
        "rounding error decides": rule(
            "a tie that rounding error breaks",
            passes=["two tied leaves", "a better leaf on the right"],
        ),
    },
    hints=(
        "Start with the root, a leaf count of 1 and a depth of 0. Put the root, with its rows, in "
        "a waiting list. The rest is one `while` loop.",
        "On each pass, list the priorities of the waiting leaves. Leave the loop if none is above "
        "0, or if there are enough leaves. Otherwise take the best one out of the list.",
        "Split that leaf's own rows with its stored question. Make both children one level deeper, "
        "attach them, and add them to the list, left first. Then update the count and the depth.",
    ),
)


def random_trees(rng: Rng) -> Iterator[tuple[str, Code]]:
    X = samples.frame(rng, 14)
    yield "labels that are words", fitted(samples.labels(rng, 14, "labels that are words"), X)
    yield "numbers under mse", fitted(rng.randint(9, size=14), X, criterion="mse", max_leaves=4)


def random_rows(rng: Rng) -> Iterator[Case]:
    for about, tree in random_trees(rng):
        between = 0.1 * ("words" in about)  # so that one case has no value at a threshold
        rows = (samples.frame(rng, 12, "ba", levels=24) / 2 + between).to_dict("records")
        yield case(about, call="[predict_one(self, row) for row in rows]", self=tree, rows=rows)


STUMP, LADDER = fitted([5, 7]), fitted([3, 5, 8, 12, 17])
GRID = fitted(["elm", "oak", "spruce"], pd.DataFrame({"a": [1, 3, 3], "b": [0, 0, 4]}))
DEEP, UNASKED = fitted(CHAIN), fitted([5, 6, 7], max_leaves=2)
predict_one = Exercise(
    "predict_one",
    call="predict_one(self, row)",
    public=[
        case("a tree that is one leaf", self=fitted([4, 4]), row={"a": 1}),
        case("a row that goes left", self=STUMP, row={"a": 1}),
        case("a row that goes right", self=STUMP, row={"a": 2}),
        case("a value equal to the threshold", self=STUMP, row={"a": 1.5}),
        case("a leaf with an unasked question", self=UNASKED, row={"a": 3}),
        case("two features", self=GRID, row={"b": 5, "a": 3}),
        case("a Series", self=GRID, row=pd.Series({"b": 1.0, "a": 4.0})),
        case("a NumPy integer", self=LADDER, row={"a": Code("np.int64(4)")}),
        *(
            case("a threshold with many decimals", self=fitted([5, 7, 7], DECIMALS), row={"a": a})
            for a in DECIMALS["a"][:2]
        ),
        *(case("a path of 11 questions", self=DEEP, row={"a": a}) for a in (11, 12)),
        case("numbers under mse", self=fitted([0.5, 2.1234567], criterion="mse"), row={"a": 2}),
        case(large("104 levels"), self=Code("staircase(104)"), row={"a": 0}),
        case("a path of three questions", self=LADDER, row={"a": 5}),
        case(
            "two rows, one after the other",
            call='predict_one(self, {"a": 1}), predict_one(self, {"a": 4})',
            self=LADDER,
        ),
        case(AT_ZERO, self=fitted(*ZEROS), row={0: -1}),
        case("a value of 0", self=fitted([0, 1, 1], line(3)), row={"a": 0}),
    ],
    hidden=random_rows,
    edges=["a different inequality than in fit"],
    worked=worked.path,
    mistakes=[
        Mistake(
            "a different inequality than in fit",
            "A value equal to the threshold went right in training, so it must here too.",
            {"] < node": "] <= node"},
        ),
        *Mistake.forms(
            "sides swapped",
            "A row whose value is below the threshold goes left.",
            {"] < node": "] >= node"},
            {"] < node": "] > node"},
        ),
        Mistake(
            "only one level descended",
            "It stops after one step. Does it go on until the node is a leaf, on both sides?",
            {"while not": "if not"},
        ),
        Mistake(
            "the root moved",
            "It moves `self.root`, which loses the tree: walk with a variable of your own.",
            {"return node.value": "self.root = node; return node.value"},
        ),
        Mistake(
            "node for value",
            "That is the leaf itself, and the answer is the value that it holds.",
            {"return node.value": "return node"},
        ),
        Mistake(
            "a question taken for a split",
            "A leaf can hold a question that was never asked; only `is_leaf()` tells you to stop.",
            {"not node.is_leaf()": "node.feature is not None"},
        ),
        Mistake(
            "is_leaf not called",
            "It always gives the root's value. Does `is_leaf()` have its brackets, and do you "
            "return the value of the node where the walk ends?",
            {"not node.is_leaf()": "not node.is_leaf"},
            mentions=("is_leaf",),
        ),
        Mistake(
            "value taken for a leaf",
            "It always gives the root's value. Does it go on until `is_leaf()`, with its "
            "brackets, is true, and return the value of the node where it ends?",
            {"not node.is_leaf()": "node.value is None"},
        ),
        Mistake(
            "stops above the leaf",
            "It misses the leaf of a long path. Does it go on until `is_leaf()`, at any depth?",
            {"not node.is_leaf()": "node.left and node.depth < 10"},
        ),
        Mistake(
            "the root's feature throughout",
            "Each node asks about its own feature, which need not be the root's.",
            {"row[node.feature]": "row[self.root.feature]"},
        ),
        Mistake(
            "row read by position",
            "A row can have its features in any order, so look each one up by its name.",
            {"row[node.feature]": "[*dict(row).values()][self.features.index(node.feature)]"},
        ),
        *Mistake.forms(
            "value converted",
            "Return the leaf's value as it is. It can be a whole number, a decimal or a word.",
            *({"node.value": f"{kind}(node.value)"} for kind in ("int", "float", "str")),
        ),
    ],
    symptoms={
        "a question taken for a split": rule(
            "a leaf with an unasked question",
            passes=["a row that goes left", "a row that goes right", "a path of three questions"],
        ),
        "node for value": "'n_samples' in got",
    },
    hints=(
        "Keep one variable for the node that you are standing on, and start at the root.",
        "While that node is not a leaf, look up the row's value for the node's feature.",
        "Compare it with the node's threshold and step to the matching child. When the loop ends, "
        "you stand on the leaf that holds the answer.",
    ),
)


def random_tables(rng: Rng) -> Iterator[Case]:
    for about, tree in random_trees(rng):
        yield case(about, self=tree, X=samples.frame(rng, 12, "ba", levels=24) / 2)


EACH = 'np.array([self.predict_one(row) for row in X.to_dict("records")])'
predict = Exercise(
    "predict",
    call="predict(self, X)",
    public=[
        case("a single row", self=STUMP, X=pd.DataFrame({"a": [2]})),
        case("three rows", self=STUMP, X=pd.DataFrame({"a": [2, 1.49999999, 1.5]})),
        case("a shuffled index", self=STUMP, X=pd.DataFrame({"a": [1, 1.6, 2]}, index=[2, 0, 1])),
        case("a repeated index", self=STUMP, X=pd.DataFrame({"a": [1, 2, 2]}, index=[4, 4, 0])),
        case("numbers under mse", self=fitted([0.5, 2.1234567], criterion="mse"), X=line(2)),
        case("an array, and words", self=GRID, X=np.array([[0, 0], [3, 5], [3, 1]])),
        case("columns in another order", self=GRID, X=pd.DataFrame({"b": [5, 0], "a": [0, 5]})),
        case(AT_ZERO, self=fitted(*ZEROS), X=pd.DataFrame({0: [0, -1, 2]})),
        case("a tree that is one leaf", self=fitted([4, 4]), X=line(2)),
        case("a leaf with an unasked question", self=UNASKED, X=line(3)),
        case("a path of 11 questions", self=DEEP, X=pd.DataFrame({"a": [11, 12]})),
        case("the length of its result", call="len(predict(self, X))", self=GRID, X=np.eye(4, 2)),
    ],
    hidden=random_tables,
    mistakes=[
        Mistake(
            "a loop over the columns",
            "Looping over a DataFrame gives its column names, not its rows.",
            {'X.to_dict("records")': "X"},
            says="'str' object",
        ),
        Mistake(
            "pairs for rows",
            "`iterrows` gives pairs of a row's name and the row: unpack them.",
            {'X.to_dict("records")': "X.iterrows()"},
            says="'tuple' object",
        ),
        Mistake(
            "rows without names",
            "A row of an array has no column names, which `predict_one` needs.",
            {'X.to_dict("records")': "X.values"},
            says="ndarray",
        ),
        *Mistake.forms(
            "index labels taken as positions",
            "`loc` goes by index label, which need not be the row's position, and may repeat.",
            {'X.to_dict("records")': "(X.loc[at] for at in range(len(X)))"},
            {'X.to_dict("records")': "(X.loc[label] for label in X.index)"},
        ),
        *Mistake.forms(
            "predictions converted",
            "Each prediction is a leaf's value as it is: a whole number, a decimal or a word. Is "
            "it converted, or put in an array that was made with a fixed type?",
            {EACH: f"{EACH}.astype(float)"},
            {EACH: f"{EACH}.astype(int)"},
        ),
        *Mistake.forms(
            "wrong number of predictions",
            "The result needs one prediction for each row. Does the loop reach every row and keep "
            "every answer, and does `return` come after it?",
            {EACH: f"{EACH}[:1]"},
            {EACH: f"{EACH}[0]"},
        ),
        Mistake(
            "equal value sent left",
            "A value equal to the threshold goes right, as it does in `predict_one`.",
            {"X.to_dict(": "(X - 1e-9).to_dict("},
        ),
        Mistake(
            "leaf not recognised",
            "The root can be a leaf, and a leaf can hold a question that was never asked. "
            "`predict_one` allows for both.",
            {"self.predict_one(row)": "(self.root.left.value, self.predict_one(row))[1]"},
        ),
    ],
    symptoms={
        "wrong number of predictions": "type(got) is list and len(got) != len(X) != len(flat(got))",
        "predictions converted": (
            "'could not convert' in error or got == list(map(str, expected)) or 'words' in about "
            "and len(got) == len(X) and all(map(str.startswith, expected, got))"
        ),
        "leaf not recognised": rule(
            ["a tree that is one leaf", "a leaf with an unasked question"],
            passes=["three rows", "a path of 11 questions"],
        ),
    },
    hints=(
        "You have already written the hard part, for one row.",
        "The cell above the exercise shows how to get a table's rows one by one.",
        "Collect the answer for each row in a list, and turn the list into an array at the end.",
    ),
)


def random_prints(rng: Rng) -> Iterator[Case]:
    for kind in samples.LABELS:
        X = samples.frame(rng, 10) * 1.1 + 3
        yield case(kind, self=fitted(samples.labels(rng, 10, kind), X, max_leaves=5))


def word_after(word: str) -> str:
    """The symptom of a word that follows this one, and is nowhere in the right lines."""
    pairs = "zip(got.split(), got.split()[1:])"
    return f"any(a == {word!r} and b not in expected.split() for a, b in {pairs})"


def alike_after(change: str) -> str:
    """The symptom of lines that are right, once this change is made to both sides."""
    return " == ".join(change.format(f"{side}.splitlines()") for side in ("got", "expected"))


LEFT, RIGHT = 'visit(node.left, "yes: ")', 'visit(node.right, "no: ")'
ALL_LINES = alike_after("len({})")
print_tree = Exercise(
    "print_tree",
    call="print_tree(self)",
    view="tree_lines(printed)",
    public=[
        case("a tree that is one leaf", self=fitted([4, 4])),
        case("a stump", self=STUMP),
        case("numbers under mse", self=fitted([0.5, 2.1234567], criterion="mse")),
        case("a leaf with an unasked question", self=UNASKED),
        case("two features", self=GRID),
        case("questions on both sides", self=LADDER),
        case(AT_ZERO, self=fitted(*ZEROS)),
        case("a negative threshold", self=fitted([5, 7], pd.DataFrame({"a": [-2469.356, 0]}))),
        case("a tree that is 11 levels deep", self=DEEP),
    ],
    hidden=random_prints,
    mistakes=[
        Mistake(
            "nothing printed",
            "No line of the tree is printed. Does it use `print`, and is your helper ever called?",
            {'visit(self.root, "")': "pass"},
        ),
        *Mistake.forms(
            "wrong indent",
            "Each line starts with two spaces for each level of the node's depth.",
            {'"  " * node.depth': '""'},
            {'"  " * node.depth': '" " * node.depth'},
            {'"  " * node.depth': '"    " * node.depth'},
            {'"  " * node.depth': '"  " * (node.depth + 1)'},
        ),
        Mistake(
            "lines in another order",
            "A node comes first, then its whole left side, and then its whole right side.",
            {f"{LEFT}\n            {RIGHT}": f"{RIGHT}; {LEFT}"},
        ),
        *Mistake.forms(
            "wrong yes or no",
            'Every left child has one "yes: ", every right child one "no: ", and the root neither.',
            {LEFT: 'visit(node.left, "no: ")', RIGHT: 'visit(node.right, "yes: ")'},
            {LEFT: 'visit(node.right, "yes: ")', RIGHT: 'visit(node.left, "no: ")'},
        ),
        Mistake(
            "threshold not formatted",
            "After `<` come the node's own threshold, with exactly two decimals, and a space.",
            {"{node.threshold:.2f}": "{node.threshold}"},
        ),
        Mistake(
            "a question taken for a split",
            "A leaf can hold a question that was never asked; only `is_leaf()` tells them apart.",
            {"if node.is_leaf()": "if node.feature is None"},
        ),
        *Mistake.forms(
            "commas in print",
            "A line has extra spaces. Are they in your text, or added by a comma in `print`?",
            {
                'f"{start}predict': '"  " * node.depth, label, f"predict',
                'f"{start}{node': '"  " * node.depth, label, f"{node',
            },
            {'f"{start}predict': 'start, f"predict', 'f"{start}{node': 'start, f"{node'},
        ),
        Mistake(
            "line in another form",
            "There are as many lines as nodes, but their text is not what the docstring gives. "
            "Compare the first line that differs, character by character.",
            {"(n={node.n_samples})": "[{node.n_samples} rows]"},
        ),
        Mistake(
            "value changed",
            "After `predict` come the leaf's own `value`, with no rounding, and then a space.",
            {"{node.value}": "{node.value:.2f}"},
        ),
        Mistake(
            "wrong number of lines",
            "Each node gets exactly one line. Is every node visited once, on both sides and at "
            "any depth, and does it reach one `print`?",
            {"if node.is_leaf()": "if node.is_leaf() or node.depth == 10"},
        ),
    ],
    symptoms={
        "wrong indent": alike_after("[line.lstrip() for line in {}]"),
        "lines in another order": alike_after("sorted({})"),
        "wrong yes or no": (
            "got.split() != expected.split() and "
            + alike_after("[[w for w in line.split() if w not in ('yes:', 'no:')] for line in {}]")
        ),
        "threshold not formatted": f"passed and {ALL_LINES} and {word_after('<')}",
        "value changed": f"'unasked' not in about and {ALL_LINES} and {word_after('predict')}",
        "a question taken for a split": rule(
            "a leaf with an unasked question", passes=["a stump", "two features"]
        ),
        "wrong number of lines": f"got and not {ALL_LINES} and 'named 0' not in about",
        "line in another form": f"about in ('a tree that is one leaf', 'a stump') and {ALL_LINES}",
    },
    proven=["wrong indent", "line in another form", "wrong yes or no"],
    hints=(
        "Shape your helper like `count_leaves`: one branch for a leaf, and one for any other node.",
        "Build a line from its parts. A string times a number repeats it, which makes the indent.",
        "The helper prints one line, indented by the node's depth. If the node is not a leaf, it "
        "then calls itself on the left child and on the right child.",
    ),
)


def random_guesses(rng: Rng) -> Iterator[Case]:
    for kind in samples.LABELS:
        yield case(
            kind, y_true=samples.labels(rng, 103, kind), y_pred=samples.labels(rng, 103, kind)
        )


accuracy = Exercise(
    "accuracy",
    call="accuracy(y_true, y_pred)",
    public=[
        case("all right", y_true=np.array([0, 1, 0]), y_pred=np.array([0, 1, 0])),
        case("all wrong", y_true=np.array([0, 1]), y_pred=np.array([1, 0])),
        case("words", y_true=np.array(["oak", "elm", "oak"]), y_pred=np.array(["oak"] * 3)),
        case("three classes", y_true=np.array([2, 0, -1, 2]), y_pred=np.array([0, 0, -1, 2])),
        case(
            "labels that are words",
            y_true=np.array(["oak", "elm", "ash"]),
            y_pred=np.array(["oaks", "Elm", "ash"]),
        ),
    ],
    hidden=random_guesses,
    mistakes=[
        Mistake(
            "count for share", "That is the number of matches, not their share.", {"mean": "sum"}
        ),
        Mistake(
            "a percentage",
            "Give a share from 0 to 1, not a percentage.",
            {"float(": "100 * float("},
        ),
        Mistake("error rate", "That is the share that is wrong, not right.", {"==": "!="}),
        Mistake(
            "all or nothing",
            "The result is only ever 0 or 1: compare position by position, and do not round down.",
            {"np.mean": "np.all"},
        ),
        Mistake(
            "labels subtracted",
            "Labels are names, so test whether they are equal and do no arithmetic on them.",
            {"np.mean(y_true == y_pred)": "1 - np.mean(abs(y_true - y_pred))"},
        ),
        Mistake(
            "two classes only",
            "Only matches of the labels 0 and 1 count, but labels are any integers or strings.",
            {"y_true == y_pred": "(y_true == y_pred) & np.isin(y_true, [0, 1])"},
        ),
        Mistake(
            "not 1 when all agree",
            "Every position agrees here, so the share is 1. Print your count of matches, and the "
            "number that you divide it by: both should be the number of positions.",
            {"np.mean(y_true == y_pred)": "np.sum(y_true == y_pred) / (len(y_true) + 1)"},
        ),
        Mistake(
            "not 0 when none agree",
            "No position agrees here, so the share is 0. Does your count start at 0, and rise "
            "only where the two labels at one position are equal?",
            {"y_true == y_pred": "np.isin(y_true, y_pred)"},
        ),
    ],
    symptoms={
        "a percentage": "expected > 0 and abs(got - 100 * expected) < 0.5",
        "not 1 when all agree": "expected == 1 and abs(got - 1) > 0.01",
        "not 0 when none agree": "about == 'all wrong' and got > 0",
    },
    hints=(
        "Comparing two arrays with `==` compares them position by position.",
        "In arithmetic `True` counts as 1 and `False` as 0.",
        "The share of ones among zeros and ones is their average.",
    ),
)
