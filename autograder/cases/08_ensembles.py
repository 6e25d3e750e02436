"""Lesson 08: cases, known mistakes and hints."""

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
SEED_IGNORED = (
    "not got['the same seed gives the same'] or not got['another seed gives another'] "
    "and ('rng' in unused or code & {'default_rng', 'RandomState', 'Random', 'seed'})"
)


def generator_ignored(use: str) -> list[Mistake]:
    """`use` is a piece of the answer with `rng` in it."""
    return Mistake.forms(
        "generator ignored",
        "The result does not follow the seed of `rng`. Do the draws from `rng` reach the result? "
        "Does any come from `np.random`, `random` or a new generator?",
        *({use: use.replace("rng", f"np.random.default_rng({seed})")} for seed in ("", 42)),
    )


def random_sizes(rng: Rng) -> Iterator[Case]:
    for n in rng.randint(31, 200, size=3):
        yield case("more rows", n=n, rng=RNG)


DRAW, REST = "rng.integers(n, size=n)", "np.delete(np.arange(n), drawn)"
bootstrap = Exercise(
    "bootstrap",
    call="usable(bootstrap(n, rng))",
    view="sample_facts(result, n)",
    public=[
        case("thirty rows", n=30, rng=RNG),
        case("a single row", n=1, rng=RNG),
        case("many samples", call="reseeded(lambda rng: bootstrap(n, rng), times=150)", n=3),
        case(large("1,200 rows"), n=1200, rng=RNG),
    ],
    hidden=random_sizes,
    edges=["a single row", "empty array of floats"],
    mistakes=[
        Mistake(
            "without replacement",
            "No row is ever drawn twice. Put each row back, so that it can be drawn again.",
            {DRAW: "rng.permutation(n)"},
        ),
        Mistake(
            "last row never drawn",
            "Position n - 1 is never drawn, and it needs its chance too. Does a range stop short "
            "of its end?",
            {DRAW: "rng.integers(n - 1, size=n)"},
            says="high <= 0",
        ),
        Mistake(
            "first row never drawn",
            "Positions start at 0, unlike the faces of a die.",
            {DRAW: "rng.integers(1, n, size=n)"},
            says="low >= high",
        ),
        *Mistake.forms(
            "position n drawn",
            "Positions run from 0 to n - 1, so n itself is not one.",
            *(
                {DRAW: f"rng.integers({low}, n + 1, size=n)", REST: "np.setdiff1d(range(n), drawn)"}
                for low in (0, 1)
            ),
        ),
        Mistake(
            "mask for positions",
            "`left_out` holds the positions themselves, not a True or False for each row.",
            {REST: "~np.isin(np.arange(n), drawn)"},
            says="holds bool",
        ),
        *(
            Mistake(
                "set for the array",
                "`left_out` will be used to pick rows: turn the set into a list, then an array.",
                {REST: f"{wrap}(set(range(n)) - set(drawn))"},
                says="A set",
            )
            for wrap in ("", "np.array")
        ),
        Mistake(
            "empty array of floats",
            "An array made from an empty list holds floats, and those cannot pick rows: ask for "
            "`dtype=int`.",
            {REST: f"np.array({REST}.tolist())"},
            says="empty array",
        ),
        *Mistake.forms(
            "unequal chances",
            "In each draw, every position from 0 to n - 1 needs the same chance. Does each draw "
            "use just that range, whatever was drawn before? Is a number rounded?",
            {DRAW: "np.round(rng.uniform(0, n - 1, size=n)).astype(int)"},
            {DRAW: "rng.integers(min(n, 256), size=n)"},
        ),
        Mistake(
            "sample too small",
            "The sample has fewer than n draws. Are n made, and is each one kept, even a repeat?",
            {"size=n": "size=int(0.632 * n)"},
        ),
        *Mistake.forms(
            "left_out is not the rest",
            "`left_out` holds just the positions that do not appear in this very sample.",
            {REST: "np.unique(drawn)"},
            {REST: f"np.delete(np.arange(n), {DRAW})"},
        ),
        *generator_ignored("rng.integers"),
        Mistake(
            "left_out not returned",
            "Return two arrays: the positions that were drawn, and those that were not.",
            {"return drawn, np.delete(np.arange(n), drawn)": "return drawn"},
        ),
        Mistake(
            "results in the wrong order",
            "Return the drawn positions first, and then those that were left out.",
            {f"drawn, {REST}": f"{REST}, drawn"},
        ),
    ],
    symptoms={
        "left_out not returned": "len(result) == n > 2 and isinstance(result[0], int)",
        "results in the wrong order": "len(result[0]) < len(result[1]) == n > len({*result[1]})",
        "position n drawn": "any(n in drawn for drawn, _ in result['seed 0'])",
        "without replacement": (
            "got['a second call gives another'] and all(len(set(drawn)) == len(drawn) > 1 for "
            "drawn, _ in result['seed 0'])"
        ),
        "sample too small": "got['draws in a sample'] < n",
        "left_out is not the rest": "not got['left_out is the rest']",
        "generator ignored": SEED_IGNORED,
        "last row never drawn": "got['positions that get drawn'] == [0, 1]",
        "first row never drawn": "got['positions that get drawn'] == [1, 2]",
        "unequal chances": (
            "got['draws in a sample'] == n and got.get('a second call gives another', n > 1)"
        ),
    },
    proven=["sample too small"],
    hints=(
        "Drawing a row with replacement is like rolling a die with one face for each row.",
        "The cell above rolls eight dice. Its upper limit, 7, is itself never rolled.",
        "Roll n dice with faces from 0 up. Then go through all the positions, and keep those that "
        "did not come up; `np.isin` or a set can tell you.",
    ),
)


def bagged(about: str, n_trees: int, n: int = 30, columns: str = "a", call: str = "") -> Case:
    """With 30 rows, a bootstrap sample repeats none once in 10**12 times."""
    y = Code(f"np.arange({n}) * {10 if columns == 'a' else 2.5}")
    data = {"X": made("distinct_rows", n, columns), "y": y}
    return case(about, call, None, train=Code("remember"), **data, n_trees=n_trees, rng=RNG)


def random_bags(rng: Rng) -> Iterator[Case]:
    for n_trees in 2, 4:
        yield bagged("more rows and columns", n_trees, rng.randint(31, 45), "ab")


SAMPLE = "bootstrap(len(y), rng)"
bag = Exercise(
    "bag",
    call="usable(bag(train, X, y, n_trees, rng))",
    view="bag_facts(result, X, y)",
    public=[
        bagged("one tree, and a `train` that only remembers its rows", 1),
        bagged("three trees, and a `train` that only remembers its rows", 3, columns="ab"),
        bagged("several generators", 1, call="reseeded(lambda rng: bag(train, X, y, 1, rng))"),
        bagged(large("120 rows"), 1, 120),
        bagged("40 trees and two rows", 40, 2),
    ],
    hidden=random_bags,
    mistakes=[
        Mistake(
            "trained on every row",
            "A tree is given the whole of `X`. Each has to learn from its own sample.",
            {"X.iloc[drawn], y[drawn]": "X, y"},
        ),
        Mistake(
            "one sample for all",
            "Two models have the same sample. Does each pass draw a new one from the one "
            "generator, give it to `train`, and keep the new model?",
            {SAMPLE: f"(drawn, unseen) if trees else {SAMPLE}"},
        ),
        *Mistake.forms(
            "labels out of step with rows",
            "A sample's `y` does not match its rows. Are both picked by the same positions?",
            {"y[drawn]": "y"},
            {"y[drawn]": f"y[{SAMPLE}[0]]"},
        ),
        Mistake(
            "positions taken as index labels",
            "A sample holds positions. Are they used as index labels, as `loc` and `drop` do?",
            {".iloc": ".loc"},
            says="index",
        ),
        BRACKETS_FOR_ILOC,
        Mistake(
            "recipe ignored",
            "Make each model with the function that is passed in as `train`.",
            {"append(train(": "append(grow("},
        ),
        Mistake(
            "sample of the wrong size",
            "A sample has the wrong size. It needs as many rows as `X`, with repeats counted.",
            {SAMPLE: "bootstrap(n_trees, rng)"},
        ),
        *Mistake.forms(
            "left_out has the wrong shape",
            "`left_out` is a list with one array of positions for each tree.",
            {"append(unseen)": "extend(unseen)"},
            {"append(unseen)": "append(X.iloc[unseen])"},
        ),
        Mistake(
            "not two lists",
            "Return all the models in one list, and what each left out in another.",
            {"return trees, left_out": "return list(zip(trees, left_out))"},
        ),
        *Mistake.forms(
            "wrong rows noted",
            "`left_out` does not match the samples. Its entry for a tree holds the positions in "
            "the whole of `X` that this tree was not given. Is `X` overwritten, or an old list "
            "reused?",
            {"append(unseen)": "append(drawn)"},
            {"append(unseen)": f"append({SAMPLE}[1])"},
            {"append(unseen)": "append(X.index[unseen])"},
            {"append(unseen)": "insert(0, unseen)"},
        ),
        *generator_ignored("len(y), rng"),
        Mistake(
            "mask for positions",
            "`left_out` holds the positions themselves, not a True or False for each row.",
            {"append(unseen)": "append(list(np.isin(range(len(y)), unseen)))"},
        ),
        Mistake(
            "no row repeats",
            "A sample has no row twice. Is it drawn from all the rows, with replacement?",
            {"bootstrap(len(y), rng)": "rng.permutation(len(y)), np.arange(0)"},
        ),
        *Mistake.forms(
            "columns not kept",
            "The first argument of `train` has to be a DataFrame with just the columns of `X`.",
            {"X.iloc[drawn]": "X.to_numpy()[drawn]"},
            {"X.iloc[drawn]": "X.iloc[drawn, :1]"},
        ),
        Mistake(
            "set for the array",
            "`left_out` will be used to pick rows, so it holds arrays, not sets.",
            {"append(unseen)": "append(set(unseen))"},
            says="A set",
        ),
        Mistake(
            "models not returned",
            "The first list has to hold the models that `train` returns, and the second the "
            "positions.",
            {"return trees, left_out": "return left_out, trees"},
        ),
        Mistake(
            "wrong number of trees",
            "Both lists need exactly `n_trees` entries, also for a tree that left nothing out.",
            {"range(n_trees)": "range(min(n_trees, 10))"},
        ),
        Mistake(
            "a row never drawn",
            "One row is in none of the samples, but each needs the same chance. Does a range "
            "start late, or stop short?",
            {SAMPLE: "bootstrap(len(y), rng) if len(y) > 2 else ([0, 0], [1])"},
        ),
    ],
    symptoms={
        "not two lists": "got == 'something other than two lists'",
        "recipe ignored": "'train' in unused",
        "models not returned": "got.startswith('a first list')",
        "left_out has the wrong shape": (
            "got == 'a second list that does not hold arrays of positions'"
        ),
        "mask for positions": "isinstance(result[1][0][0], bool)",
        "wrong number of trees": "isinstance(result, list) and {*map(len, result)} != {n_trees}",
        "columns not kept": "got == 'samples without just the columns of X'",
        "sample of the wrong size": "set(got['rows given to each tree']) - {len(y)}",
        "trained on every row": "len(y) > 2 and result[0][0]['X'] == X.to_numpy().tolist()",
        "no row repeats": "not got['each sample repeats some rows']",
        "one sample for all": "not got['each tree has its own sample']",
        "labels out of step with rows": "not got['y matches the rows']",
        "wrong rows noted": "not got['left_out is the rest']",
        "generator ignored": SEED_IGNORED,
        "a row never drawn": "len(got['rows that get drawn']) < len(y)",
    },
    proven=["sample of the wrong size"],
    hints=(
        "Keep two lists, and add one item to each for every tree.",
        "Call `bootstrap` once for each tree. It gives you both things that you need.",
        "Pick the drawn positions from `X` with `iloc` and from `y` with brackets, and pass them "
        "to `train`. Keep the model in one list and the positions left out in the other.",
    ),
)


def judged(about: str, answers: list, unseen: list, y: list, index: list | None = None) -> Case:
    return case(
        about,
        trees=[made("Fixed", each) for each in answers],
        left_out=[np.array(rows, dtype=int) for rows in unseen],
        X=pd.DataFrame({"row": np.arange(len(y))}, index=index),
        y=np.array(y),
    )


def random_judges(rng: Rng) -> Iterator[Case]:
    for n in 9, 14:
        answers = [samples.numbers(rng, n).tolist() for _ in range(4)]
        unseen = [rng.permutation(n)[: n // 3].tolist() for _ in answers]
        y, index = samples.numbers(rng, n).tolist(), rng.permutation(n).tolist()
        yield judged("more trees and rows", answers, unseen, y, index)


ERROR = "rmse(y[heard], total[heard] / voices[heard])"
MEASURES = ["np.mean({} != 0)", "np.mean({} == 0)", "abs({}).mean()", "np.std({})"]
MEASURES += ["sum({}**2) ** 0.5", "sum({}**2) ** 0.5 / heard.sum()"]
ONE_TREE = "one tree, with set answers, that saw neither row"
oob_error = Exercise(
    "oob_error",
    call="oob_error(trees, left_out, X, y)",
    public=[
        judged(ONE_TREE, [[1, 7]], [[0, 1]], [0, 0]),
        judged("a row that no tree left out", [[4, 9]], [[0]], [1, 5]),
        judged("two trees that left out a row each", [[3, 9], [8, 6]], [[0], [1]], [1, 2]),
        judged("two trees that left out the same row", [[2, 9], [5, 3]], [[0], [0, 1]], [4, 1]),
        judged("a tree that left nothing out", [[2, 9], [5, 3]], [[], [0, 1]], [4, 1]),
        judged("rows left out in another order", [[1, 4, 9]], [[2, 0]], [3, 5, 8]),
        judged("a later row left out first", [[7, 1, 9], [2, 5, 6]], [[2], [0]], [4, 5, 6]),
        judged("a prediction of zero", [[0, 2, 5]], [[0, 1]], [3, 1, 1]),
        judged("a shuffled index", [[2, 9, 4], [5, 3, 8]], [[0], [0, 2]], [4, 1, 7], [1, 2, 0]),
        judged("a repeated index", [[2, 9, 4], [5, 3, 8]], [[0], [0, 2]], [4, 1, 7], [0, 0, 1]),
        judged("two trees that left out every row", [[2, 9], [5, 3]], [[0, 1], [0, 1]], [4, 1]),
        judged("predictions that are all right", [[4, 1, 7]], [[0, 2]], [4, 1, 7]),
        judged(large("12 trees"), [[tree, 0] for tree in range(12)], [[0]] * 12, [1, 5]),
        judged("three trees for one row", [[2], [2], [8]], [[0], [0], [0]], [1]),
        judged("negative numbers and decimals", [[-1, 2.5, -0.25]], [[0, 1, 2]], [0.5, 2, -3]),
    ],
    hidden=random_judges,
    worked=worked.out_of_bag,
    edges=["zero taken for no prediction", "row 0 taken for no rows", "empty table predicted"],
    mistakes=[
        *Mistake.forms(
            "every tree asked",
            "A row is predicted by just the trees that have its position in `left_out`.",
            {"[rows]": "[:]"},
            {"    total[rows] +=": "    rows = np.delete(np.arange(len(y)), rows); total[rows] +="},
        ),
        Mistake(
            "divided by all the trees",
            "A row's mean is over the trees that left it out, and their number varies by row.",
            {"/ voices[heard]": "/ len(trees)"},
        ),
        *Mistake.forms(
            "unheard rows counted",
            "A row that no tree left out is skipped. Is it out of the errors, and out of their "
            "count?",
            {"voices > 0": "voices >= 0"},
            {ERROR: "rmse(y, total / np.maximum(voices, 1))"},
        ),
        Mistake(
            "zero taken for no prediction",
            "A row that is predicted as 0 counts too. Do you test its sum, and not its count?",
            {"voices > 0": "total != 0"},
        ),
        *Mistake.forms(
            "errors averaged, not predictions",
            "That scores single trees. Average each row's predictions first, then take its error.",
            {
                ERROR: "np.mean([rmse(y[r], t.predict(X)[r]) for t, r in zip(trees, left_out) "
                "if len(r)])"
            },
            {
                "tree.predict(X)[rows]": "(tree.predict(X)[rows] - y[rows]) ** 2",
                ERROR: "np.sqrt(np.mean(total[heard] / voices[heard]))",
            },
        ),
        *Mistake.forms(
            "predictions not averaged",
            "A row that several trees left out counts once, with the exact mean of their "
            "predictions. Do its sum and its count both grow with each of those trees?",
            {"+=": "="},
            {"total[rows] +=": "total[rows] ="},
            {" / voices[heard]": ""},
        ),
        Mistake(
            "row 0 taken for no rows",
            "Position 0 counts as false, so tell an empty array by its length.",
            {"total[rows] +=": "if not rows.any(): continue\n        total[rows] +="},
        ),
        Mistake(
            "array taken for a list",
            "An `if` cannot test a whole array. Test its length, or look for a position with `in`.",
            {"total[rows] +=": "if not rows: continue\n        total[rows] +="},
        ),
        Mistake(
            "positions taken as index labels",
            "`left_out` holds positions. Are they mixed up with the index labels of `X`?",
            {"tree.predict(X)[rows]": "tree.predict(X.loc[rows]) if len(rows) else 0"},
        ),
        Mistake(
            "row for the table",
            "`predict` needs a table: give `iloc` a list of positions, even for a single row.",
            {"tree.predict(X)[rows]": "[tree.predict(X.iloc[row]) for row in rows]"},
            says="must be a table",
        ),
        *Mistake.forms(
            "predictions out of step with rows",
            "Each prediction has to meet the true value of its own row. Keep the positions with "
            "the predictions, and pick `y` by the same positions.",
            {"y[heard]": "y[: heard.sum()]"},
            {"y[heard]": "y[pd.unique(np.concatenate(left_out))]"},
            {"predict(X)[rows]": "predict(X)[np.sort(rows)]"},
            {"predict(X)[rows]": "predict(X)[: len(rows)]"},
        ),
        Mistake(
            "no square root",
            "The RMSE is the square root of the mean squared error. Is that root taken?",
            {ERROR: ERROR + " ** 2"},
        ),
        Mistake(
            "empty table predicted",
            "A tree that left nothing out has no rows to predict, so skip it.",
            {"predict(X)[rows]": "predict(X.iloc[rows])"},
            says="no rows",
        ),
        *Mistake.forms(
            "another measure",
            "The error is the RMSE: square each row's error, take the mean over the rows that "
            "have a prediction, and then the root.",
            *({ERROR: form.format("(total / voices - y)[heard]")} for form in MEASURES),
        ),
        *Mistake.forms(
            "too many rows skipped",
            "Skip only a row that no tree left out. Any other counts, whether one tree left it "
            "out or all of them.",
            {"voices > 0": "voices > 1"},
            {"voices > 0": "voices % len(trees) > 0"},
        ),
    ],
    symptoms={
        "no square root": "expected > 1 and same(got, expected**2)",
        "unheard rows counted": rule(
            "a row that no tree left out", passes=[ONE_TREE, "two trees that left out a row each"]
        ),
        "positions taken as index labels": rule(
            "a shuffled index",
            passes=["two trees that left out the same row", "rows left out in another order"],
        ),
        "empty table predicted": "'no rows' in error and about == 'a tree that left nothing out'",
        "zero taken for no prediction": rule("a prediction of zero", passes=[ONE_TREE], alike=True),
        "predictions not averaged": rule(
            ["two trees that left out the same row", "three trees for one row"],
            passes=[ONE_TREE, "two trees that left out a row each", "a later row left out first"],
        )
        + " and not error",
        "predictions out of step with rows": rule(
            "a later row left out first", passes=["two trees that left out a row each"], alike=True
        ),
    },
    proven=["empty table predicted"],
    hints=(
        "Fill in the table above one tree, that is one column, at a time.",
        "For each row keep two running numbers: the sum of its predictions, and how many it has.",
        "Each tree adds to both numbers, at the positions that it left out. At the end, keep the "
        "rows that got any prediction, divide sum by count, and compare with their true values.",
    ),
)


def table(about: str, max_features: int, call: str = "", **columns: list) -> Case:
    return case(about, call=call, X=pd.DataFrame(columns), max_features=max_features, rng=RNG)


def random_tables(rng: Rng) -> Iterator[Case]:
    for spare in 0, 2:
        X = pd.DataFrame(rng.permutation(40).reshape(5, 8), columns=list("stuvwxyz"))
        X[rng.choice(X.columns, 3, replace=False)] = 1
        yield case("several constant columns", X=X, max_features=5 + spare, rng=RNG)


PICK = "rng.permutation(varying)[:max_features]"
draw_features = Exercise(
    "draw_features",
    call="draw_features(X, max_features, rng)",
    view="feature_facts(result, max_features)",
    public=[
        table("one column", 1, size=[1, 2]),
        table("fewer columns than are asked for", 3, size=[2, 1]),
        table("no column that varies", 1, size=[4, 4]),
        table("a constant column", 2, size=[1, 2, 1], age=[5, 5, 5]),
        table(
            "many draws",  # 70 fair ones miss one of the three pairs once in 10**12 times
            2,
            call="reseeded(lambda rng: draw_features(X, max_features, rng), times=35)",
            a=[0, 1],
            b=[7, 7],
            c=[3, 2],
            d=[4, 600],
        ),
        table("a constant column of decimals", 2, size=[1, 2, 1], age=[0.1, 0.1, 0.1]),
        table("a single row", 1, size=[4], age=[5]),
        table("values with many decimals", 2, size=[1, 2, 1], age=[0.1, 0.1, 0.1000001]),
        table(large("120 rows"), 2, size=[0] * 119 + [1], age=[5] * 120),
        table("negative values", 2, size=[-1, 1], age=[-2, -1]),
        case("a column named 0", X=pd.DataFrame({0: [1, 2]}), max_features=1, rng=RNG),
        case("a shuffled index", X=pd.DataFrame({"a": [1, 2]}, [7, 5]), max_features=1, rng=RNG),
    ],
    hidden=random_tables,
    edges=["spread for distinct values", "no column that varies"],
    mistakes=[
        Mistake(
            "with replacement",
            "Unlike the rows of a bootstrap sample, a feature is drawn once at most.",
            {PICK: "rng.choice(varying, min(max_features, len(varying)))"},
        ),
        Mistake(
            "constant columns drawn",
            "It returns a column with a single value. Is the test for a varying column right, and "
            "are the names taken only from those that pass it?",
            {") < values": ") <= values"},
        ),
        Mistake(
            "too few names",
            "The list is too short. It needs `max_features` names, or all if fewer columns vary. "
            "Is every column tested, before the draw? Are two different values enough? Is each "
            "drawn name returned?",
            {PICK: "rng.permutation(X.shape[1])[:max_features] if at in varying"},
        ),
        Mistake(
            "too few columns",
            "Fewer columns may vary than `max_features` asks for; then take them all.",
            {PICK: "rng.choice(varying, max_features, replace=False)"},
            says="larger sample",
        ),
        Mistake(
            "not random",
            "It takes the same columns whatever the seed. Does `rng` pick from all those that "
            "vary, and is its pick returned?",
            {"rng.permutation(varying)": "varying"},
        ),
        Mistake(
            "positions for names",
            "Return the columns' names, not their positions.",
            {"[X.columns[at] for": "[at for"},
        ),
        *generator_ignored("rng.permutation"),
        Mistake(
            "spread for distinct values",
            "Rounding can give a constant column a tiny spread, so count its distinct values.",
            {"values.min(axis=0) < values.max(axis=0)": "values.std(axis=0) > 0"},
        ),
        Mistake(
            "too many names", "It returns more than `max_features` names.", {"[:max_features]": ""}
        ),
        Mistake(
            "unequal chances",
            "Some columns or pairs are never drawn, but each column that varies needs the same "
            "chance.",
            {
                "rng.permutation(varying)": (
                    "varying[rng.integers(2) * (len(varying) > max_features) :]"
                )
            },
        ),
    ],
    symptoms={
        "positions for names": "type(got[0]) is int and got[0] not in X",
        "constant columns drawn": "any(X[name].nunique() == 1 for name in flat(result))",
        "with replacement": (
            "isinstance(got, list) and len(set(got)) < len(got) or not got['no draw repeats a "
            "name']"
        ),
        "too few columns": "error and len(expected) < max_features and 'one column' in passed",
        "too few names": (
            "isinstance(got, list) and len(got) < len(expected) or got['names in a draw'][0] < 2"
        ),
        "too many names": "got['names in a draw'][-1] > max_features",
        "generator ignored": "not got['the same seed gives the same']",
        "not random": (
            "not got['another seed gives another'] and not got['a second call gives another'] "
            "and 'one column' in passed"
        ),
        "unequal chances": (
            "not got['every combination comes up'] or len(got['names that come up']) < 3"
        ),
    },
    proven=["with replacement"],
    hints=(
        "There are two steps: find the columns that vary, then draw from those.",
        "A column varies if it has more than one distinct value. No name may be drawn twice.",
        "Put the varying columns in a random order with `rng.permutation`, and take the first "
        "few. A slice that runs past the end simply stops there.",
    ),
)


def grown(about: str, X: pd.DataFrame, y: list, choose: str, depth: int = 0, **rules: int) -> Case:
    criterion = "gini" if isinstance(y[0], str) else "mse"
    tree, chooser = made("DecisionTree", criterion, **rules), Code(f"lambda X: {choose}")
    return case(about, tree=tree, X=X, y=np.array(y), choose=chooser, depth=depth)


def random_growth(rng: Rng) -> Iterator[Case]:
    for choose in "['a'] if len(X) > 6 else ['b', 'c']", "[X.columns[len(X) % 3]]":
        X, y = samples.frame(rng, 9, "abc"), samples.numbers(rng, 9).tolist()
        yield grown("three columns and a shuffled index", X, y, choose, max_depth=2)


PAIR, SQUARE = pd.DataFrame({"a": [1, 3]}), pd.DataFrame({"a": [0, 0, 2, 2], "b": [1, 3, 1, 3]})
NODE = "node = tree.create_node(X[choose(X)], y, depth)"
grow_random = Exercise(
    "grow_random",
    call="grow_random(tree, X, y, choose, depth)",
    view="outline(result)",
    public=[
        grown("no columns to choose from", PAIR, [0, 4], "[]"),
        grown("one split", PAIR, [0, 4], "['a']"),
        grown("a threshold of 0", PAIR - 2, [0, 4], "['a']"),
        grown("the better column hidden", SQUARE, [0, 2, 8, 12], "['b']"),
        grown(
            "`b` on offer at the root, and `a` below it",
            SQUARE,
            [0, 2, 8, 12],
            "['b'] if len(X) == 4 else ['a']",
        ),
        grown("one level to go", SQUARE, [0, 2, 8, 12], "['a', 'b']", depth=1, max_depth=2),
        grown("two levels to go", SQUARE, [0, 2, 8, 12], "['a', 'b']", max_depth=2),
        grown("a column named 0", pd.DataFrame({0: [1, 3]}), [0, 4], "[0]"),
        grown("a small gain", PAIR, [0.5, 0.50001], "['a']"),
        grown("one column asked about twice", pd.DataFrame({"a": [0, 1, 2]}), [0, 1, 9], "['a']"),
        grown("a top node at depth 50", PAIR, [0, 4], "['a']", depth=50),
        grown("values with many decimals", PAIR / 70_000, [0, 4], "['a']"),
        grown("a tree for classes", PAIR, ["elm", "oak"], "['a']"),
    ],
    hidden=random_growth,
    rules_out=("sklearn", "treecourse.trees.tree.DecisionTree.fit"),
    edges=["0 taken for no question"],
    worked=worked.offered_columns,
    mistakes=[
        Mistake(
            "choice ignored",
            "It asks about a column that is not on offer: show the node only those from `choose`.",
            {"X[choose(X)]": "X"},
        ),
        Mistake(
            "drawn once for the tree",
            "A lower node does not use its own choice. Is `choose` called on each node's own rows?",
            {NODE: f"names = choose(X); choose = lambda _: names; {NODE}"},
        ),
        Mistake(
            "columns lost on the way down",
            "A column is missing from a table. Do `choose` and both children get all the columns?",
            {NODE: "X = X[choose(X)]; node = tree.create_node(X, y, depth)"},
        ),
        *Mistake.forms(
            "child at the wrong depth",
            "A node has the wrong depth. Does `create_node` get `depth`, and each child one more?",
            {"depth + 1": "depth"},
            {"y, depth)": "y, 0)"},
        ),
        Mistake(
            "only one level grown",
            "Each child is a whole branch, grown in the same way as its parent.",
            {
                "grow_random(tree, X_left, y_left, choose,": "tree.create_node(X_left, y_left,",
                "grow_random(tree, X_right, y_right, choose,": "tree.create_node(X_right, y_right,",
            },
        ),
        Mistake(
            "no children",
            "The top node has a question but no children. A new node is a leaf until it gets "
            "them, so do you test its `feature`? Are both branches stored in the node?",
            {"node.feature is not None": "not node.is_leaf()"},
        ),
        Mistake(
            "0 taken for no question",
            "A threshold of 0 counts as false, so ask whether `feature` is `None`.",
            {"node.feature is not None": "node.threshold"},
        ),
        Mistake(
            "names for the table",
            "`choose` gives only names, and `create_node` needs a table of those columns.",
            {"X[choose(X)]": "choose(X)"},
            says="to_numpy",
        ),
        Mistake(
            "parts out of order",
            "Does each child get a table as `X` and an array as `y`? `split_node` returns the "
            "left `X` and `y` first, then the right ones.",
            {"X_left, y_left, X_right, y_right =": "X_left, X_right, y_left, y_right ="},
        ),
        *Mistake.forms(
            "wrong rows for a side",
            "The left branch is grown from the `X` and `y` that say yes, and the right from the "
            "rest.",
            {"X_left, y_left, X_right, y_right =": "X_right, y_right, X_left, y_left ="},
            {"tree, X_right, y_right": "tree, X_left, y_left"},
        ),
        *Mistake.forms(
            "branch missing",
            "A branch is missing, and only `create_node` decides when to stop. Are both children "
            "stored? Does each get its own rows of `X` and `y`, and all the columns that `choose` "
            "gives, also one that was used above?",
            {"is not None": "is not None and depth < 20"},
            {"is not None": "is not None and node.gain > 1e-7"},
        ),
    ],
    symptoms={
        "choice ignored": "got['left'] and got['feature'] not in choose(X)",
        "child at the wrong depth": (
            "{result[side]['depth'] for side in ('left', 'right')} != {depth + 1}"
        ),
        "columns lost on the way down": (
            "error.startswith('KeyError') and 'None' != error.split()[1] and 'no columns to "
            "choose from' in passed and ('columns]' in error or 'not in index' in error)"
        ),
        "drawn once for the tree": rule(
            "`b` on offer at the root, and `a` below it",
            passes=["the better column hidden", "two levels to go"],
            alike=True,
        ),
        "0 taken for no question": rule("a threshold of 0", passes=["one split"], alike=True),
        "branch missing": (
            "isinstance(got, dict) and len(flat(got)) < len(flat(expected)) and 0 not in X"
        ),
    },
    proven=["child at the wrong depth"],
    hints=(
        "Use recursion: make this node, then let the function grow each of its two children.",
        "Indexing a DataFrame with a list of names gives a table of just those columns.",
        "Make the node from the narrow table. If it has a feature, split the full table by its "
        "question and grow a branch on each side. Return the node either way.",
    ),
)


def boosted(
    about: str, y: list, n_trees: int, rate: float, X: pd.DataFrame | None = None, depth: int = 1
) -> Case:
    train = Code(f"lambda X, y: DecisionTree('mse', max_depth={depth}).fit(X, y)")
    X = pd.DataFrame({"a": np.arange(len(y))}) if X is None else X
    return case(about, train=train, X=X, y=np.array(y), n_trees=n_trees, rate=rate)


def random_rounds(rng: Rng) -> Iterator[Case]:
    for rate in 0.3, 0.8:
        y = samples.numbers(rng, 10).tolist()
        yield boosted("more rows and a shuffled index", y, 3, rate, samples.frame(rng, 10))


TOO_HIGH: dict[str, Any] = {"train": Code("too_high"), "X": pd.DataFrame({"row": [0, 1, 2, 3]})}
FIRST = "[np.array(each['each tree predicts'][0]) for each in (got, expected)]"
STEP = "predicted + rate * tree.predict(X)"
boost = Exercise(
    "boost",
    call="spelt_out(boost(train, X, y, n_trees, rate), X)",
    public=[
        boosted("no trees", [2.0, 6.0], 0, 0.5),
        boosted("one tree", [2.0, 6.0], 1, 0.5),
        boosted("two trees", [2.0, 6.0], 2, 0.25),
        boosted("whole numbers whose mean is not whole", [1, 2], 2, 0.5),
        boosted("three trees", [0.0, 6.0, 24.0], 3, 0.5),
        boosted("deeper trees", [0.0, 2.0, 8.0, 30.0], 1, 0.5, depth=2),
        boosted("a first tree that leaves no residual", [2.0, 6.0], 3, 1.0),
        boosted("equal targets", [3.0, 3.0], 2, 0.5),
        case(
            "models that predict 1 too much",
            **TOO_HIGH,
            y=np.array([-500.0, 0, 0, 300]),
            n_trees=2,
            rate=1,
        ),
        case(large("12 trees"), **TOO_HIGH, y=np.arange(4.0), n_trees=12, rate=0.5),
    ],
    hidden=random_rounds,
    worked=worked.boosting_rounds,
    mistakes=[
        *Mistake.forms(
            "fitted to y",
            "Each tree, the first too, learns `y` minus the prediction so far. Are those "
            "residuals updated in every round and given to `train`, and is the new model kept?",
            {"y - predicted": "y"},
            {"y - predicted": "y - start"},
        ),
        *Mistake.forms(
            "recipe ignored",
            "Make each model with the function that is passed in as `train`.",
            *({"tree = train(": f"tree = partial(grow, max_depth={d})("} for d in (1, 2, None)),
        ),
        Mistake(
            "results in the wrong order",
            "Return the starting number first, and then the list of models.",
            {"return start, trees": "return trees, start"},
        ),
        Mistake(
            "array for start",
            "`start` is one number, the mean of `y`, and stays so while the predictions move.",
            {"return start,": "return predicted + np.zeros(len(y)),"},
        ),
        Mistake(
            "residuals for the tree's answer",
            "Move the prediction by what the tree says, which only approximates the residuals.",
            {STEP: "predicted + rate * (y - predicted)"},
        ),
        Mistake(
            "predictions kept, not models",
            "Something that is not a model is asked to predict. Keep what `train` returns.",
            {"append(tree)": "append(tree.predict(X))"},
            says="'predict'",
        ),
        Mistake(
            "residual backwards",
            "A residual is the truth minus the prediction.",
            {"y - predicted": "predicted - y"},
        ),
        Mistake(
            "rate ignored",
            "The prediction moves by only a fraction, `rate`, of what the tree says.",
            {"rate * tree": "tree"},
        ),
        *Mistake.forms(
            "wrong step",
            "The first tree is right, but a later one is not. Does each round add `rate` times "
            "the new tree's answer to the prediction so far, and train on `y` minus that?",
            {STEP: "start + rate * tree.predict(X)"},
            {STEP: "rate * tree.predict(X)"},
            {"rate * tree": "rate / (len(trees) + 1) * tree"},
        ),
        *Mistake.forms(
            "start is not the mean",
            "The prediction begins at the mean of `y`. Is that mean returned as `start`, and is "
            "it taken off `y` for the first tree?",
            {"np.mean(y)": "0.0"},
            {"predicted = start": "predicted = 0.0"},
        ),
        Mistake(
            "predictions cut to integers",
            "Fractions are lost when `y` holds integers. Is an array made like `y`, not of floats?",
            {"predicted = start": "predicted = np.full_like(y, start)"},
        ),
        *Mistake.forms(
            "wrong number of trees",
            "There are always exactly `n_trees` models. The mean is not one of them.",
            {"range(n_trees)": "range(1, n_trees)"},
            {"range(n_trees)": "range(n_trees + 1)"},
        ),
        Mistake(
            "first tree fitted to y",
            "The first tree learns residuals too: `y` minus its mean.",
            {"y - predicted": "y - predicted if trees else y"},
        ),
        Mistake(
            "residuals scaled",
            "The first tree learns a multiple of the residuals. It needs just `y` minus the mean.",
            {"y - predicted": "2 * (y - predicted)"},
        ),
        *Mistake.forms(
            "wrong residuals",
            "The first tree does not learn the residuals. `train` gets all of `X`, and `y` minus "
            "the prediction so far, unchanged.",
            {"y - predicted": "np.sign(y - predicted)"},
            {"y - predicted": "np.clip(y - predicted, -100, 100)"},
        ),
    ],
    symptoms={
        "array for start": "isinstance(got['start'], list)",
        "start is not the mean": (
            "not same(got['start'], expected['start']) and isinstance(got['start'], int | float)"
        ),
        "wrong number of trees": "len(got['each tree predicts']) != n_trees",
        "first tree fitted to y": f"np.allclose(np.subtract(*{FIRST}), y.mean()) and np.ptp(y)",
        "residual backwards": f"'deeper' in about and np.allclose(np.add(*{FIRST}), 0)",
        "residuals scaled": (
            f"'deeper' in about and np.ptp(np.divide(*{FIRST})) < 1e-6 < "
            f"np.ptp(np.subtract(*{FIRST}))"
        ),
        "rate ignored": "'rate' in unused and 'one tree' in passed",
        "predictions cut to integers": rule(
            "whole numbers whose mean is not whole", passes=["two trees", "three trees"], alike=True
        ),
        "wrong residuals": f"n_trees == 1 and not np.allclose(*{FIRST}, atol=0.01)",
        "wrong step": (
            f"'deeper trees' in passed and X.shape[1] == 1 and np.allclose(*{FIRST}) and "
            "'round' not in code"
        ),
    },
    proven=["start is not the mean", "wrong number of trees"],
    hints=(
        "Follow the table above. One pass of a loop is three of its lines.",
        "Keep the prediction so far for every training row. It starts as the mean of `y`.",
        "In each round, train on what is missing from that prediction, keep the tree, and add the "
        "rate times the tree's own predictions to the running prediction.",
    ),
)


def random_votes(rng: Rng) -> Iterator[Case]:
    for trees in 4, 7, 10:
        yield case(f"{trees} trees", answers=rng.randint(5, size=(trees, 6)))


COUNTS = "[(sum(v == g), sum(v == e)) for v, g, e in zip(answers.T, got, expected, strict=True)]"
WINNER = "np.bincount(votes).argmax()"
vote = Exercise(
    "vote",
    call="vote(answers)",
    public=[
        case("one tree", answers=np.array([[4, 0]])),
        case("three trees and one row", answers=np.array([[7], [1], [7]])),
        case("a tie", answers=np.array([[16], [2]])),
        case("a tie in the other order", answers=np.array([[2], [16]])),
        case("two rows", answers=np.array([[0, 3], [9, 8], [9, 3], [1, 4]])),
        case("a label of 0 that wins", answers=np.array([[0], [0], [3]])),
        case(large("120 trees"), answers=Code("np.repeat([[3], [300]], [55, 65], axis=0)")),
    ],
    hidden=random_votes,
    worked=worked.votes,
    mistakes=[
        *Mistake.forms(
            "classes averaged",
            "The mean of a 7 and a 1 is not a 4. Count the votes for each class.",
            {WINNER: "round(votes.mean())"},
            {WINNER: "votes.mean()"},
        ),
        Mistake(
            "a result for each tree",
            "The result needs one class for each column of `answers`, because a column holds the "
            "votes about one row.",
            {"answers.T": "answers"},
        ),
        Mistake(
            "count for class",
            "Return the class that has the most votes, not the number of its votes.",
            {".argmax()": ".max()"},
        ),
        *Mistake.forms(
            "tie to the wrong class",
            "Of tied classes the smallest wins, whichever tree gave it.",
            {WINNER: "max(votes, key=list(votes).count)"},
            {WINNER: "max(set(votes), key=list(votes).count)"},
        ),
        Mistake(
            "a class that no tree gave",
            "It gives a row a class for which no tree voted there. Is each row counted anew, from "
            "all of its own column? Is the winning class itself returned? It can be any integer "
            "from 0 up.",
            {"np.bincount(votes).argmax()": "int(votes.mean() > 0.5)"},
        ),
        Mistake(
            "not the most votes",
            "It gives a class that has fewer votes than another. Print the counts for that row: "
            "is every vote counted once? If so, look at how the largest count is found.",
            {WINNER: "votes.max()"},
        ),
    ],
    symptoms={
        "a result for each tree": "len(got) == len(answers) > len(expected)",
        "a class that no tree gave": (
            "len(got) == len(expected) and any(isinstance(c, int) and c not in answers[:, r] for "
            "r, c in enumerate(got))"
        ),
        "not the most votes": f"any(0 < own < most for own, most in {COUNTS})",
        "tie to the wrong class": (
            f"np.ndim(got) == 1 and all(own == most for own, most in {COUNTS})"
        ),
    },
    proven=["a class that no tree gave"],
    hints=(
        "Each row of the data has its own vote. Which entries of `answers` belong to row 0?",
        "A loop over `answers.T` gives the columns of `answers`, one at a time.",
        "Count each column with `np.bincount`. The position of the largest count is the class.",
    ),
)
