"""Lesson 05: cases, known mistakes and hints."""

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
from autograder.authoring.mistakes import BRACKETS_FOR_ILOC
from treecourse.checking.records import Case

RNG = Code("np.random.default_rng(0)")
OWN_GENERATOR = "Draw only from `rng`, not from `np.random`, `random` or a new generator."


def random_folds(rng: Rng) -> Iterator[Case]:
    for k in 4, 7, 10:
        yield case("rows left over", n=k * rng.randint(2, 6) + rng.randint(1, k), k=k, rng=RNG)


SHUFFLE, DEAL = "rng.permutation(n)", "shuffled[start::k]"
k_folds = Exercise(
    "k_folds",
    call="usable(k_folds(n, k, rng))",
    view="fold_facts(result, n)",
    public=[
        case("rows that divide evenly", n=4, k=2, rng=RNG),
        case("one row left over", n=7, k=3, rng=RNG),
        case("three rows left over", n=23, k=5, rng=RNG),
        case("folds of one or two rows", n=15, k=11, rng=RNG),
        case("as many folds as rows", n=30, k=30, rng=RNG),
        case("several generators", call="reseeded(lambda rng: k_folds(n, k, rng))", n=300, k=2),
    ],
    hidden=random_folds,
    mistakes=[
        *Mistake.forms(
            "not shuffled",
            "Which rows share a fold must be random. Do you shuffle all the rows first, and then "
            "divide the shuffled ones?",
            {SHUFFLE: "np.arange(n)"},
            {SHUFFLE: "np.arange(n)", DEAL: "rng.permutation(shuffled[start::k])"},
        ),
        *Mistake.forms(
            "generator ignored",
            OWN_GENERATOR,
            {SHUFFLE: "np.random.default_rng().permutation(n)"},
            {SHUFFLE: "np.random.default_rng(42).permutation(n)"},
        ),
        Mistake(
            "leftover rows dropped",
            "When the rows do not divide evenly, those left over still need a fold.",
            {DEAL: "shuffled[start::k][: n // k]"},
        ),
        *Mistake.forms(
            "uneven folds",
            "The sizes of the folds may differ by 1 at most, so spread the rows evenly.",
            {DEAL: "np.split(shuffled, np.arange(1, k) * (n // k))[start]"},
            {DEAL: "np.split(shuffled, np.arange(1, k) * -(-n // k))[start]"},
        ),
        *Mistake.forms(
            "rows repeated or missed",
            "Each position from 0 to n - 1 has to be in exactly one fold. Is there one shuffle of "
            "just those, and does each fold start where the last ended? Do the sizes add up to "
            "`n`?",
            {SHUFFLE: "rng.integers(n, size=n)"},
            {DEAL: "shuffled[int(n / k * start) : int(n / k * (start + 1))]"},
        ),
        Mistake(
            "np.split needs equal parts",
            "`np.split` makes equal parts only, but `n` need not be a multiple of `k`.",
            {DEAL: "np.split(shuffled, k)[start]"},
            says="equal division",
        ),
        Mistake(
            "shuffle returns nothing",
            "`rng.shuffle` works in place and returns `None`; `rng.permutation` returns an array.",
            {SHUFFLE: "rng.shuffle(np.arange(n))"},
            says="NoneType",
        ),
        *(
            Mistake(
                "folds that cannot pick rows",
                "Each fold will be used to pick rows, so make it an array of integer positions.",
                {DEAL: fold},
                says,
            )
            for fold, says in [
                (f"set({DEAL})", "cannot pick rows"),
                (f"tuple({DEAL})", "cannot pick rows"),
                (f"np.isin(np.arange(n), {DEAL})", "holds bool"),
            ]
        ),
        Mistake(
            "generator for the list",
            "It hands the folds out one at a time, as `yield` does. Collect them in a list, and "
            "return that.",
            {f"[{DEAL} for start in range(k)]": f"({DEAL} for start in range(k))"},
            says="generator",
        ),
        Mistake(
            "positions as floats",
            "A fold holds floats, which cannot pick rows. Does it start as an empty array or "
            "zeros?",
            {DEAL: f"np.append([], {DEAL})"},
            says="holds float",
        ),
        Mistake(
            "k taken as the size",
            "`k` is the number of folds, not the number of rows in a fold.",
            {f"{DEAL} for start in range(k)": "shuffled[i : i + k] for i in range(0, n, k)"},
        ),
        Mistake(
            "training rows returned too",
            "A fold is one array of positions. Do not pair it with the training rows: "
            "`cross_validate` works those out.",
            {"shuffled[start::k]": "[np.delete(shuffled, np.s_[start::k]), shuffled[start::k]]"},
        ),
        Mistake(
            "fold numbers for folds",
            "That is each row's fold number. Return a list with one array of row positions for "
            "each fold.",
            {"[shuffled[start::k] for start in range(k)]": "shuffled % k"},
        ),
        Mistake(
            "wrong number of folds",
            "There are exactly `k` folds, also if `k` does not divide `n`. Rows that are left "
            "over go one to a fold.",
            {DEAL: "shuffled[start : start + n // k]", "range(k)": "range(0, n, n // k)"},
        ),
    ],
    symptoms={
        "training rows returned too": "len(result[1]) == 2 and len(flat(result[1])) == n",
        "fold numbers for folds": "len(result) == n > k and max(result) <= k",
        "leftover rows dropped": (
            "n % k and len(set(flat(result))) == len(flat(result)) == n - n % k and k == 5"
        ),
        "wrong number of folds": "len(got['fold sizes']) != k",
        "rows repeated or missed": "not got['each row is in exactly one fold']",
        "uneven folds": "np.ptp(got['fold sizes']) > 1",
        "not shuffled": "passed and not got['the rows are shuffled']",
        "generator ignored": "passed and not all(got.values())",
    },
    hints=(
        "There are two steps: put the positions in a random order, then share them out.",
        "The cell above shows the shuffle. Do it once, so that no row can land in two folds.",
        "Give every k-th position of the shuffle to the same fold, or look up `np.array_split`.",
    ),
)


def recipe(depth: int) -> Code:
    return Code(f"lambda X, y: DecisionTree(max_depth={depth}).fit(X, y)")


def rounds(about: str, y: list, folds: list, index: list | None = None, depth: int = 1) -> Case:
    X = pd.DataFrame({"a": 0, "b": np.arange(len(y)) / 2}, index=index)
    return case(about, train=recipe(depth), X=X, y=np.array(y), folds=list(map(np.array, folds)))


def random_rounds(rng: Rng) -> Iterator[Case]:
    for kind in "labels that are words", "negative and large labels":
        X, y = samples.frame(rng, 22, "a"), samples.labels(rng, 22, kind)
        yield case(kind, train=recipe(1), X=X, y=y, folds=np.array_split(rng.permutation(22), 3))


REST = "np.delete(np.arange(len(y)), fold)"
cross_validate = Exercise(
    "cross_validate",
    call="cross_validate(train, X, y, folds)",
    public=[
        rounds("two folds", [0, 0, 0, 1, 1], [[0, 3], [1, 2, 4]]),
        rounds("three folds", [1, 1, 1, 0, 1, 1, 1, 0, 0], [[7, 4, 2, 0], [5, 6, 1], [8, 3]]),
        rounds(
            "a shuffled index and a tree with no questions",
            ["elm", "oak", "oak", "elm", "oak", "oak", "elm"],
            [[0, 3, 1], [2, 4], [5, 6]],
            index=[1, 2, 0, 4, 3, 6, 5],
            depth=0,
        ),
        rounds("a repeated index", [0, 0, 0, 1, 1, 1], [[0, 5], [1, 4], [2, 3]], [7, 7, 8] * 2),
        rounds(large("11 folds of one row"), [0] * 10 + [1], [[row] for row in range(11)], depth=0),
    ],
    hidden=random_rounds,
    worked=worked.rounds,
    mistakes=[
        Mistake(
            "trained on every row",
            "It scores as if the model had seen the fold. Are the training rows picked anew for "
            "each fold, and without that fold?",
            {REST: "np.arange(len(y))"},
        ),
        *Mistake.forms(
            "scored on the training rows",
            "Train on the rows outside the fold, and score on the fold: never the same rows.",
            {"X.iloc[fold], y[fold]": "X.iloc[rest], y[rest]"},
            {"X.iloc[fold], y[fold]": "X, y"},
            {REST: "fold"},
        ),
        Mistake(
            "roles swapped",
            "The fold is the part to score on; all the other rows are for training.",
            {"rest = " + REST: f"rest, fold = fold, {REST}"},
        ),
        Mistake(
            "~ on positions",
            "`~` flips a mask, but a fold holds positions, which it turns into negative numbers.",
            {REST: "~fold"},
        ),
        *(
            Mistake(
                "positions taken as index labels",
                "A fold holds positions. `loc` and `drop` go by index labels, which may repeat.",
                edits,
                says,
            )
            for edits, says in [
                ({".iloc": ".loc"}, "index]"),
                ({"X.iloc[rest]": "X.drop(fold)"}, "not found in axis"),
                ({"X.iloc[rest]": "X.drop(X.index[fold])"}, "no rows"),
            ]
        ),
        BRACKETS_FOR_ILOC,
        Mistake(
            "iloc on an array",
            "`y` is a NumPy array, so plain brackets pick its rows.",
            {"y[rest]": "y.iloc[rest]"},
            says="'iloc'",
        ),
        Mistake(
            "column names lost",
            "`np.delete` turns `X` into an array without column names, so pick rows with `iloc`.",
            {"X.iloc[rest]": "np.delete(X, fold, axis=0)"},
            says="fitted with column 0",
        ),
        Mistake(
            "folds compared",
            "`!=` compares arrays item by item. Tell the folds apart by their place in the list.",
            {REST: "np.concatenate([other for other in folds if other != fold])"},
            says="ambiguous",
        ),
        Mistake(
            "folds ignored",
            "It cuts the rows into folds of its own. Use the positions that `folds` holds.",
            {
                "in folds:": "in np.split(np.arange(len(y)), "
                "len(y) // len(folds) * np.arange(1, len(folds))):"
            },
        ),
        Mistake(
            "mean for the list",
            "Return every fold's accuracy, so that the caller can see how much they differ.",
            {"return scores": "return np.mean(scores)"},
        ),
        *Mistake.forms(
            "not a share of the fold",
            "A fold's accuracy is its number of right predictions, divided by its own size.",
            {"y[fold]))": "y[fold]) * len(fold))"},
            {"y[fold]))": "y[fold]) * len(fold) / len(y))"},
        ),
        *Mistake.forms(
            "rows and labels in different orders",
            "Pick the rows of `X` and of `y` in the same way: a mask and positions can give "
            "different orders.",
            {"X.iloc[fold]": "X.iloc[np.sort(fold)]"},
            {"y[rest]": "y[np.concatenate([f for f in folds if f is not fold])]"},
        ),
        Mistake(
            "recipe ignored",
            "It scores as a full tree does. Call the function that is passed in as `train`.",
            {"model = train(": "model = grow("},
        ),
    ],
    symptoms={
        "mean for the list": "about == 'three folds' and same([got], [sum(expected) / 3])",
        "not a share of the fold": (
            "about == 'three folds' and min(got) > 0 and np.ptp(np.divide(got, expected) / "
            "[*map(len, folds)]) < 1e-6"
        ),
        "positions taken as index labels": rule(
            "a repeated index", passes=["two folds", "three folds"]
        ),
    },
    hints=(
        "Loop over the folds. Each pass is one row of the picture above: train, then score.",
        "You need the positions that are not in the fold. Join the other folds, or use a mask.",
        "Pick those positions from `X` with `iloc` and from `y` with brackets, and pass both to "
        "`train`. Pick the fold's rows in the same way, and pass them to `score` with the model.",
    ),
)

# A leaf is its class counts; any other node is (feature, left, right).
STUMP = ("a", [2, 0], [0, 2])
TWIG_RIGHT = ("a", [4, 0], ("b", [1, 0], [0, 5]))
TWIG_LEFT = ("a", ("b", [1, 0], [0, 5]), [4, 0])
WEAK_ROOT = ("a", ("b", [3, 0], [0, 2]), ("b", [0, 3], [2, 0]))
TWINS = ("a", ("b", [5, 0], [0, 1]), ("b", [1, 0], [0, 5]))
DEEP = ("a", [9, 0], ("b", ("c", [0, 2], ("a", [3, 0], [1, 1])), [0, 8]))
TWO_CUTS = ["a split that is worth its penalty", "a split that is not worth its penalty"]


def staircase(splits: int) -> Any:
    """Each split parts one leaf from the rest, and the leaves grow threefold towards the root."""
    leaf = [0, 3**splits] if splits % 2 else [3**splits, 0]
    return ("abc"[splits % 3], leaf, staircase(splits - 1)) if splits else leaf


def sketch(rng: Rng, leaves: int) -> Any:
    """A random tree. Each leaf is mostly a class of its own, so that every split gains."""
    counts = rng.randint(3, size=(leaves, leaves)) + np.diag(rng.randint(4, 30, size=leaves))
    parts = counts.tolist()
    while len(parts) > 1:
        at = rng.randint(len(parts) - 1)
        parts[at : at + 2] = [(str(rng.choice(list("abc"))), *parts[at : at + 2])]
    return parts[0]


def priced(about: str, tree: Any, alpha: float, n_rows: int) -> Case:
    return case(about, node=made("tree_of", tree), alpha=alpha, n_rows=n_rows)


def random_prices(rng: Rng) -> Iterator[Case]:
    for alpha in 0.02, 0.035, 0.05, 0.065:
        yield priced("a larger tree", sketch(rng, 6), alpha, rng.randint(200, 220))


CHILDREN = "prune(node.left, alpha, n_rows), prune(node.right, alpha, n_rows)"
WEAK = ["a weak branch on the left", "a weak branch on the right"]
CHEAPER = "at_most(cost(cut, alpha, n_rows), cost(kept, alpha, n_rows))"
prune = Exercise(
    "prune",
    call="prune(node, alpha, n_rows)",
    view="outline(result)",
    public=[
        priced("a lone leaf", [2, 1], 0.1, 3),
        priced("a split that is worth its penalty", STUMP, 0.49, 4),
        priced("a split that is not worth its penalty", STUMP, 0.6, 4),
        priced("a penalty above any impurity", STUMP, 3, 4),
        priced("an exact tie", STUMP, 0.5, 4),
        priced("a tie up to rounding", STUMP, 0.5 - 1e-14, 4),
        priced("a small branch of a large tree", STUMP, 0.1, 40),
        priced("leaves that cost nothing", TWIG_LEFT, 0, 10),
        priced("free leaves, and a branch on the right", TWIG_RIGHT, 0, 10),
        priced("a weak branch on the right", TWIG_RIGHT, 0.2, 10),
        priced("a weak branch on the left", TWIG_LEFT, 0.2, 10),
        priced("a root that pays once its child is cut", TWIG_RIGHT, 0.3, 10),
        priced("a weak split above strong ones", WEAK_ROOT, 0.1, 10),
        priced("a branch that has to go as a whole", WEAK_ROOT, 0.2, 10),
        case("a weak branch far down", node=made("tree_of", DEEP, 12), alpha=0.03, n_rows=24),
        case(
            "a leaf that holds a question",
            node=made("as_leaf", made("tree_of", STUMP)),
            alpha=0,
            n_rows=4,
        ),
        priced("a split that gains nothing, at no penalty", ("a", [1, 1], [2, 2]), 0, 6),
        priced("two leaves that predict the same class", ("a", [3, 2], [5, 0]), 0.01, 10),
        priced("a penalty with many decimals", STUMP, 0.49996, 4),
        priced("leaves of one row", ("a", [1, 0], [0, 1]), 0.1, 2),
    ],
    hidden=random_prices,
    worked=worked.pruning_costs,
    edges=["tie kept", "rounding decides a tie"],
    mistakes=[
        Mistake(
            "parent judged first",
            "Prune the children first, and compare the leaf with what is left of the branch.",
            {"cost(kept,": "cost(node,"},
        ),
        *Mistake.forms(
            "children not pruned",
            "A branch that stays may still have weak parts: use both of its pruned children.",
            {CHILDREN: "node.left, node.right"},
            {"else kept": "else node"},
            {"prune(node.right, alpha, n_rows)": "node.right"},
        ),
        Mistake(
            "tie kept",
            "When keeping and cutting cost the same, the smaller tree wins.",
            {CHEAPER: "cost(cut, alpha, n_rows) < cost(kept, alpha, n_rows)"},
        ),
        Mistake(
            "rounding decides a tie",
            "Two costs that differ only by rounding are a tie, and `at_most` knows that.",
            {CHEAPER: "cost(cut, alpha, n_rows) <= cost(kept, alpha, n_rows)"},
        ),
        Mistake(
            "comparison backwards",
            "It keeps the dearer of the two; a lower cost is better.",
            {"cut if": "kept if", "else kept": "else cut"},
        ),
        Mistake(
            "no base case",
            "It goes on below a leaf. Does a test for a leaf come first, and the right way round?",
            {"if node.is_leaf():": "if False:"},
            says="NoneType",
        ),
        Mistake(
            "always cut",
            "It cuts a split that is worth keeping. Compare your two costs with those in the "
            "steps, and check what each `return` gives. Does `is_leaf` have its brackets?",
            {"is_leaf():\n        return node": "is_leaf:\n        return as_leaf(node)"},
        ),
        *Mistake.forms(
            "node's rows for the tree's",
            "In both costs, a leaf's impurity is weighted by its share of the whole tree's "
            "`n_rows`.",
            {CHEAPER: CHEAPER.replace("n_rows", "node.n_samples")},
            {CHILDREN: "(prune(c, alpha, c.n_samples) for c in (node.left, node.right))"},
        ),
        Mistake(
            "rows for shares",
            "A leaf's weight is its share of the tree's rows, so divide its rows by `n_rows`.",
            {CHEAPER: CHEAPER.replace("n_rows", "1")},
        ),
        Mistake(
            "split judged alone",
            "A weak split can lead to strong ones, so take the cost of the whole branch.",
            {CHEAPER: "at_most(node.gain * node.n_samples / n_rows, alpha)"},
        ),
        Mistake(
            "tree changed in place",
            "It cuts the caller's tree, which is needed again for the next alpha: use copies.",
            {"kept, cut =": "node.left, node.right = left, right; kept, cut ="},
        ),
        Mistake(
            "branch not cut as a whole",
            "It keeps a branch that costs more than a leaf. Compare every inner node with a leaf, "
            "also if its children stay, and count `alpha` for each leaf of the branch.",
            {"cut if": "cut if left.is_leaf() and right.is_leaf() and"},
        ),
        Mistake(
            "never cut",
            "It keeps a split even when a leaf costs more than any split can gain. Does every leaf "
            "add its cost and `alpha`, and is the cheaper tree returned? Does `is_leaf` have its "
            "brackets?",
            {CHEAPER: "False"},
        ),
        Mistake(
            "equal leaves merged",
            "Only the cost decides. A split can be worth keeping even if both sides predict one "
            "class.",
            {"cut if": "cut if left.value == right.value and not (left.left or right.left) or"},
        ),
        Mistake(
            "nothing cut at no penalty",
            "Even with an `alpha` of 0, a split that gains nothing is a tie, and so it is cut.",
            {"if node.is_leaf():": "if node.is_leaf() or not alpha:"},
        ),
        Mistake(
            "leaf known by its question",
            "A leaf can hold a question that it never asks, so test with `is_leaf`.",
            {"node.is_leaf()": "node.feature is None"},
        ),
    ],
    symptoms={
        "comparison backwards": (
            f"about == {TWO_CUTS[0]!r} and got['left'] is None and 'a lone leaf' in passed and "
            "'a penalty above any impurity' not in passed"
        ),
        "never cut": "about == 'a penalty above any impurity' and got['left'] and not unused",
        "always cut": "about == 'leaves that cost nothing' and got['left'] is None",
        "tie kept": rule("an exact tie", passes=TWO_CUTS),
        "node's rows for the tree's": rule(
            "a small branch of a large tree", passes=TWO_CUTS, alike=True
        ),
        "rounding decides a tie": rule("a tie up to rounding", passes=["an exact tie", *TWO_CUTS]),
        "parent judged first": rule(
            "a root that pays once its child is cut",
            passes=[
                *WEAK,
                "a weak split above strong ones",
                "two leaves that predict the same class",
            ],
            alike=True,
        ),
        "split judged alone": rule(
            "a weak split above strong ones", passes=[*WEAK, *TWO_CUTS], alike=True
        ),
        "branch not cut as a whole": rule(
            "a branch that has to go as a whole", passes=WEAK, alike=True
        ),
    },
    hints=(
        "Use recursion. A leaf has nothing to prune; any other node has two smaller trees below.",
        "An inner node has two candidates: itself as a leaf, and itself with pruned children.",
        "Prune each child. Build the candidates with `as_leaf` and `with_children`, score each "
        "with `cost`, and return the leaf if its cost is `at_most` the other's.",
    ),
)


def whole(about: str, tree: Any, **more: Any) -> Case:
    return case(about, root=made("tree_of", tree), **more)


def random_trees(rng: Rng) -> Iterator[Case]:
    for leaves in 5, 6:
        yield whole("a larger tree", sketch(rng, leaves))


REMOVED = "cost(as_leaf(node), 0, n_rows) - cost(node, 0, n_rows)"
CUT = "root = prune(root, alphas[-1], n_rows)"
# An answer that cuts the weakest links itself comes to an end even if its alphas are wrong.
WITHOUT_PRUNE = {
    "    while not": "    root = copy.deepcopy(root)\n    while not",
    CUT: "for node, price in zip([n for n in nodes(root) if n.left], prices):\n"
    "            if at_most(price, alphas[-1]): node.left = node.right = None",
}
pruning_path = Exercise(
    "pruning_path",
    call="pruning_path(root)",
    public=[
        whole("a lone leaf", [2, 1]),
        whole("one split", STUMP),
        whole("one split with mixed leaves", ("a", [3, 1], [1, 3])),
        whole("two splits", TWIG_RIGHT),
        whole("a nearly pure node", ("a", [9, 0], ("b", [1, 0], [0, 9]))),
        whole("a root that is the weakest link", WEAK_ROOT),
        whole("two links that tie", TWINS),
        whole("a deep tree", DEEP),
        whole(
            "two links that tie but for rounding",
            ("a", ("b", [2, 0, 0], [0, 1, 0]), ("b", [0, 2, 0], [0, 2, 4])),
        ),
        whole("two links that are close", ("a", ("b", [30, 0], [0, 1]), ("b", [1, 0], [0, 29]))),
        whole(large("12 splits"), staircase(12)),
    ],
    hidden=random_trees,
    worked=worked.weakest_links,
    edges=["ties listed twice", "a lone leaf"],
    mistakes=[
        Mistake(
            "no 0 in front",
            "The path starts with 0, the alpha at which nothing is pruned.",
            {"return alphas": "return alphas[1:]"},
        ),
        Mistake(
            "nothing gets cut",
            "The loop never ends. Do you go on with the tree that `prune` returns, and give it the "
            "root's rows? It cuts nothing if an alpha is too low: compare yours with the steps.",
            {"(len(leaves(node)) - 1)": "len(leaves(node))"},
        ),
        *Mistake.forms(
            "only the lowest splits go",
            "It misses a whole branch that is the weakest link. Does every inner node get its cost "
            "difference divided by its extra leaves, and do you keep the lowest of them all?",
            {" / (len(leaves(node)) - 1)": ""},
            {"if not node.is_leaf()": "if len(leaves(node)) == 2"},
        ),
        Mistake(
            "leaves priced",
            "A leaf has no extra leaves to divide by, so only inner nodes have an effective alpha.",
            {"if not node.is_leaf()": "if True"},
            says="division by zero",
        ),
        Mistake(
            "strongest link",
            "The next branch to go is the one with the lowest effective alpha, not the highest.",
            {"min(prices)": "max(prices)"},
        ),
        Mistake(
            "prices not renewed",
            "Pruning changes the effective alphas above it, so compute them again each time.",
            {CUT: "return [0, *np.unique(np.round(prices, 9))]"},
        ),
        *Mistake.forms(
            "node's rows for the tree's",
            "A leaf's weight is its share of the whole tree's rows, not of this node's.",
            {", 0, n_rows)": ", 0, node.n_samples)"},
            {", 0, n_rows)": ", 0, node.n_samples)"} | WITHOUT_PRUNE,
        ),
        Mistake(
            "rows for shares",
            "A leaf's weight is its share of the tree's rows, so divide by the rows at the root.",
            {"return alphas": "return np.array(alphas) * n_rows"},
        ),
        Mistake(
            "root never cut",
            "The last alpha, which leaves only the root, is missing. Check when your loop ends.",
            {"while not root.is_leaf()": "while len(leaves(root)) > 2"},
        ),
        *Mistake.forms(
            "ties listed twice",
            "An alpha is listed twice. Each pruning gives one entry, also if several nodes tie.",
            {"alphas.append(min(prices))": "alphas += [p for p in prices if p == min(prices)]"},
            WITHOUT_PRUNE | {"at_most(price, alphas[-1])": "price == alphas[-1]"},
        ),
        *Mistake.forms(
            "impurity not weighted",
            "A node's cost as a leaf is its impurity times its share of all the rows.",
            {"cost(as_leaf(node), 0, n_rows)": "node.impurity"},
            {"cost(as_leaf(node), 0, n_rows)": "node.impurity"} | WITHOUT_PRUNE,
        ),
        Mistake(
            "only the root priced",
            "It gives only the root's alpha. Does it reach every inner node, and keep the lowest?",
            {"in nodes(root)": "in [root]"},
        ),
        Mistake(
            "an entry for every split",
            "It gives too many alphas. A branch can be pruned as a whole, and then the splits "
            "inside it give no entry: find the weakest link, prune, and start again.",
            {
                "    while not root.is_leaf():": (
                    "    alphas += [n.gain * n.n_samples / n_rows for n in nodes(root) if n"
                    ".left]\n    while False:"
                )
            },
        ),
        Mistake(
            "wrong effective alpha",
            "An effective alpha is a node's cost as a leaf minus its cost as a branch, divided by "
            "its number of leaves less one. Compare yours with the table in the steps.",
            {"(len(leaves(node)) - 1)": "len(leaves(node))"} | WITHOUT_PRUNE,
        ),
        Mistake(
            "close links merged",
            "It takes two different alphas for one. Prune with the lowest exactly as it is.",
            {"root, alphas[-1],": "root, alphas[-1] + 1e-4,"},
        ),
    ],
    symptoms={
        "no 0 in front": "isinstance(got, list) and 0 not in flat(got)",
        "rows for shares": "about == 'two splits' and same(got, [10 * each for each in expected])",
        "root never cut": "about == 'one split' and got == [0]",
        "wrong effective alpha": "about.startswith('one split') and len(got) == 2 and got[1] > 0",
        "ties listed twice": (
            "' tie' in about and any(a and same(a, b) for a, b in zip(got, got[1:]))"
        ),
        "an entry for every split": (
            "about == 'a root that is the weakest link' and len(set(np.round(got, 6))) > 2"
        ),
    },
    proven=["no 0 in front"],
    hints=(
        "Each row of the table above is one pass of a loop, which ends when the root is a leaf.",
        "`nodes` goes through a tree. With an alpha of 0, `cost` gives an impurity cost.",
        "In each pass, find the lowest effective alpha of any inner node. Then prune with it, "
        "and go round again with the smaller tree.",
    ),
)


def random_features(rng: Rng) -> Iterator[Case]:
    for leaves in 5, 7:
        features = rng.permutation(list("abcd")).tolist()
        yield whole("a larger tree", sketch(rng, leaves), features=features)


impurity_importance = Exercise(
    "impurity_importance",
    call="impurity_importance(root, features)",
    public=[
        whole("a lone leaf", [2, 1], features=["a", "b"]),
        whole("a feature that is not used", STUMP, features=["b", "a"]),
        whole("two splits", TWIG_RIGHT, features=["a", "b"]),
        whole("three features", TWIG_RIGHT, features=["b", "c", "a"]),
        whole("a feature that is used twice", WEAK_ROOT, features=["a", "b"]),
        case(
            "a pruned tree whose leaf still holds a question",
            root=made("prune", made("tree_of", TWIG_LEFT), 0.2, 10),
            features=["a", "b"],
        ),
        whole("a deep tree", DEEP, features=["c", "a", "b"]),
        whole(
            "a split that gains very little",
            ("ab", ("a", [6, 0], [0, 5]), ("a", [0, 6], [5, 0])),
            features=["ab", "a"],
        ),
        whole("a total below 1", ("a", [2, 1], [1, 2]), features=["a"]),
        whole("a column named 0", (1, [4, 0], (0, [1, 0], [0, 5])), features=[0, 1]),
        whole(large("12 features and 12 splits"), staircase(12), features=list("lkjihgfedcba")),
    ],
    hidden=random_features,
    worked=worked.credits,
    edges=["tree with no splits"],
    mistakes=[
        Mistake(
            "gain not weighted",
            "A split counts in proportion to the number of rows that reach it.",
            {"node.n_samples * node.gain": "node.gain"},
        ),
        Mistake(
            "impurity for gain",
            "A split earns what it removes, its gain, not the impurity that it starts with.",
            {"* node.gain": "* node.impurity"},
        ),
        Mistake(
            "credit for the whole branch",
            "A split earns only its own gain, down to its two children. The splits below it earn "
            "theirs for their own features.",
            {"node.n_samples * node.gain": "cost(as_leaf(node), 0, 1) - cost(node, 0, 1)"},
        ),
        Mistake(
            "credit overwritten",
            "A feature that several nodes ask about gets too little. Do its credits add up, and do "
            "you visit every inner node, on both sides?",
            {"+=": "="},
        ),
        *Mistake.forms(
            "not scaled",
            "The results do not add up to 1. Is each feature's total divided by the sum of those "
            "same totals?",
            {"credit / credit.sum()": "credit"},
            {"credit / credit.sum()": "credit / credit.max()"},
            {"credit / credit.sum()": "credit / root.n_samples"},
            {"credit / credit.sum()": "credit", "node.n_samples * node.gain": "node.gain"},
            {"credit / credit.sum()": "100 * credit / credit.sum()"},
        ),
        Mistake(
            "name for position",
            "`feature` is a column's name, so look up its position in `features`.",
            {"list(features).index(node.feature)": "node.feature"},
            says="valid indices",
        ),
        *(
            Mistake(
                "leaves counted",
                "A leaf can hold a question that it never asks, so test with `is_leaf`.",
                {"not node.is_leaf()": "node.feature is not None" + more},
                says,
            )
            for more, says in [("", ""), (" and node.left.n_samples", "NoneType")]
        ),
        Mistake(
            "tree with no splits",
            "A tree with no splits has no credit to scale, and every feature gets 0.",
            {"credit if root.is_leaf() else ": ""},
        ),
        *Mistake.forms(
            "features reordered",
            "The results go in the order of `features`, whatever that is.",
            {"list(features)": "sorted(features)"},
            {"credit / credit.sum()": "np.sort(credit / credit.sum())"},
            {"credit / credit.sum()": "np.sort(credit / credit.sum())[::-1]"},
        ),
        *Mistake.forms(
            "no split credited",
            "No split gets any credit. Does `is_leaf` have its brackets, and is each total kept?",
            {"not node.is_leaf()": "not node.is_leaf"},
            {"not node.is_leaf()": "not node.is_leaf", "credit / credit.sum()": "credit"},
        ),
        Mistake(
            "unused features left out",
            "Every name in `features` has a place in the result, with 0 if no split uses it.",
            {"credit / credit.sum()": "credit[credit > 0] / credit.sum()"},
        ),
        *Mistake.forms(
            "split left out",
            "A feature that the tree asks about gets 0. Does every inner node, from the root down, "
            "add its own gain to its own feature? Does each result keep its fraction?",
            {"in nodes(root)": "in [root]"},
            {"not node.is_leaf()": "not node.is_leaf() and node.gain > 0.01"},
        ),
        Mistake(
            "wrong credit",
            "The shares add up to 1, but are not the right ones. A split earns its own rows times "
            "its own gain: compare with the table in the steps.",
            {" * node.gain": ""},
        ),
    ],
    symptoms={
        "unused features left out": "0 < len(got) == np.count_nonzero(expected) < len(features)",
        "not scaled": "sum(expected) > 0 and sum(got) > 0 and abs(sum(got) - 1) > 0.01",
        "features reordered": (
            "same(sorted(got), sorted(expected)) and about == 'a feature that is not used'"
        ),
        "tree with no splits": rule("a lone leaf", passes=["a feature that is not used"]),
        "gain not weighted": (
            "'gain' in code and not code & {'n_samples', 'cost'} and about == 'two splits'"
        ),
        "leaves counted": rule(
            "a pruned tree whose leaf still holds a question", passes=["two splits", "a deep tree"]
        ),
        "credit overwritten": rule(
            "a feature that is used twice", passes=["two splits", "three features"], alike=True
        ),
        "split left out": (
            "len(got) == len(features) and np.count_nonzero(got) < np.count_nonzero(expected) and "
            "about != 'a column named 0'"
        ),
        "wrong credit": "about == 'two splits' and len(got) == 2 and same(sum(got), 1)",
    },
    hints=(
        "Keep a running total for each feature, starting at 0.",
        "`nodes` goes through the whole tree. Skip the leaves.",
        "Add each inner node's rows times its gain to its feature's total. Divide by the sum of "
        "the totals at the end, unless there was no split.",
    ),
)


def shuffled(about: str, harm: dict[str, list[int]], wrong: int = 0, call: str = "") -> Case:
    """Twenty rows, which a shuffle leaves as they were once in 10**18 times."""
    return case(
        about,
        call=call,
        X=made("distinct_rows", 20, "".join(harm)),
        y=Code("np.array(['oak', 'elm'] * 10)"),
        model=made("ShuffleSensitiveModel", Code("X"), Code("y"), harm, wrong),
        repeats=max(map(len, harm.values())),
        rng=RNG,
    )


def random_harm(rng: Rng) -> Iterator[Case]:
    for columns in "ba", "cab":
        harm = {name: rng.randint(-3, 12, size=2).tolist() for name in columns}
        yield shuffled("another model", harm, wrong=rng.randint(3, 7))


DRAW = "rng.permutation(X[feature].to_numpy())"
PLAIN_FALL = "a model that gets all 20 rows right, but 5 wrong if `a` is shuffled"
permutation_importance = Exercise(
    "permutation_importance",
    call="permutation_importance(model, X, y, rng, repeats)",
    view="seed_facts(result) if isinstance(result, dict) else result",
    public=[
        shuffled(PLAIN_FALL, {"a": [5]}),
        shuffled(
            "a model that loses 4 rows to a shuffle of `b`, none to `a`", {"b": [4], "a": [0]}
        ),
        shuffled("a model that gets 4 rows wrong, but 3 if `a` is shuffled", {"a": [-1]}, wrong=4),
        shuffled("a model that loses 2, 3 and 8 rows to three shuffles of `a`", {"a": [2, 3, 8]}),
        shuffled(
            "a model that loses 2 rows to a shuffle of `c`, 6 to `a` and 1 to `b`",
            {"c": [2], "a": [6], "b": [1]},
        ),
        shuffled(
            "several generators, to see the shuffles that the model is shown",
            {"a": [1, 1]},
            call="reseeded(lambda rng: model.shown(permutation_importance(model, X, y, rng, 2)))",
        ),
        shuffled(large("12 shuffles, of which two cost a row each"), {"a": [0, 1, *[0] * 9, 1]}),
    ],
    hidden=random_harm,
    worked=worked.falls,
    mistakes=[
        Mistake(
            "model sees no shuffle",
            "Every fall is 0. Do you score `X` for one accuracy and the changed copy for the "
            "other? Assign its column an array: pandas puts an assigned Series back in index "
            "order.",
            {DRAW: "X[feature].sample(frac=1, random_state=rng)"},
        ),
        Mistake(
            "earlier columns left shuffled",
            "A column's result includes the falls of earlier columns. Do you start again for each "
            "column, both from `X` and with an empty total?",
            {
                "before, falls =": "shuffled = X.copy(); before, falls =",
                "  shuffled = X.copy()\n": "\n",
            },
        ),
        Mistake(
            "sign",
            "A fall is the accuracy before minus the accuracy after.",
            {"before - np.mean(after)": "np.mean(after) - before"},
        ),
        *Mistake.forms(
            "not a fall",
            "A fall is the accuracy on `X` as it was given, minus that on the shuffled table. Both "
            "are scored against `y` in its own order.",
            {"before - np.mean(after)": "np.mean(after)"},
            {"before - np.mean(after)": "1 - np.mean(after)"},
        ),
        *Mistake.forms(
            "repeats not averaged",
            "It goes wrong with several repeats. Does each draw a new shuffle and start from the "
            "same accuracy? Is the result the sum of all their falls, divided by `repeats`?",
            {"range(repeats)": "range(1)"},
            {"np.mean(after)": "after[-1]"},
            {"range(repeats)": "range(min(repeats, 10))"},
            {"before - np.mean(after)": "np.sum(before - np.array(after))"},
        ),
        *Mistake.forms(
            "negative falls lost",
            "A fall is a difference of two accuracies against `y`. A shuffle can help by luck, "
            "and that fall stays negative.",
            {"before - np.mean(after)": "abs(before - np.mean(after))"},
            {"before - np.mean(after)": "max(before - np.mean(after), 0)"},
        ),
        *Mistake.forms(
            "values lost in the shuffle",
            "The accuracy after a shuffle counts as 0. Is each score against `y` itself, and kept? "
            "Does the new column hold each old value once? `rng.choice` repeats some, "
            "`rng.shuffle` returns `None`, and a Series with another index leaves gaps.",
            {DRAW: "rng.choice(X[feature].to_numpy(), len(X))"},
            {DRAW: f"pd.Series({DRAW})"},
        ),
        Mistake(
            "column shuffled in place",
            "Assign the column a shuffled array. pandas 3 cannot shuffle a column in place, so "
            "the check refuses that in any version.",
            {DRAW: "rng.shuffle(np.broadcast_to(X[feature], len(X)))"},
            says="read-only",
        ),
        *Mistake.forms(
            "results sorted",
            "The results go in the order of the columns, not in order of size.",
            {"return falls": "return sorted(falls)"},
            {"return falls": "return sorted(falls, reverse=True)"},
        ),
        Mistake(
            "scores carried over",
            "Each column has its own mean, so start a new list of scores for it.",
            {"after = []": "after = after if falls else []"},
        ),
        *Mistake.forms(
            "generator ignored",
            OWN_GENERATOR,
            {"rng.permutation": "np.random.default_rng().permutation"},
            {"rng.permutation": "np.random.default_rng(42).permutation"},
        ),
        *Mistake.forms(
            "ratio for the fall",
            "A fall is a difference of two accuracies. Do not divide by either of them.",
            {"before - np.mean(after)": "1 - np.mean(after) / before"},
            {"before - np.mean(after)": "before / np.mean(after)"},
            {"before - np.mean(after)": "np.mean(after) / before"},
        ),
        *Mistake.forms(
            "falls scaled",
            "Return the falls as they are. They need not add up to 1.",
            {"return falls": "return np.array(falls) / (np.sum(falls) or 1)"},
            {"return falls": "return np.array(falls) / (np.abs(falls).sum() or 1)"},
        ),
        Mistake(
            "all columns shuffled",
            "Shuffle one column at a time, and leave the others as they are in `X`.",
            {f"shuffled[feature] = {DRAW}": "shuffled = X.iloc[rng.permutation(len(X))]"},
        ),
        Mistake(
            "dict for the list",
            "Return just the numbers, in the order of the columns.",
            {"return falls": "return dict(zip(X.columns, falls))"},
        ),
    ],
    symptoms={
        "not a fall": "expected == [-0.05] and (same(got, [0.15]) or same(got, [0.85]))",
        "dict for the list": "isinstance(result, dict) and set(result) == set(X)",
        "negative falls lost": "expected[0] < 0 <= got[0] and len(passed) > 1",
        "repeats not averaged": rule(
            "a model that loses 2, 3 and 8 rows to three shuffles of `a`", passes=[PLAIN_FALL]
        ),
        "generator ignored": "not got['the same seed gives the same']",
        "sign": "expected == [0.25] and same(got, [-0.25])",
        "results sorted": (
            "len(got) > 2 and same(sorted(got), sorted(expected)) and isinstance(got, list)"
        ),
    },
    hints=(
        "Score the model once on `X` as it is. Then loop over the columns, and over the repeats.",
        "In each repeat, copy `X` and replace one column. `rng.permutation` shuffles an array.",
        "Score the model on each copy. A column's result is the first score minus the mean of its "
        "own scores.",
    ),
)
