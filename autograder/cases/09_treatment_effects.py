"""Lesson 09: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from autograder.authoring import Code, Exercise, Mistake, Rng, case, large, rule, samples, worked
from autograder.authoring.sample_trees import ask, cut, leaf, random_tree
from treecourse.checking.records import Case
from treecourse.lessons.treatment_effects.fixtures import MANY_DRAWS


def arms(letters: str, index: Any = None) -> pd.Series:
    """Who is treated, from a T or a C for each row."""
    return pd.Series([letter == "T" for letter in letters], index)


def group(
    about: str, letters: str, y: list, rows: Any = None, index: Any = None, **more: int
) -> Case:
    outcomes = pd.Series(y, index)
    rows = list(outcomes.index) if rows is None else rows
    return case(about, "", None, y=outcomes, treated=arms(letters, index), rows=rows, **more)


def random_groups(rng: Rng, **more: int) -> Iterator[Case]:
    for n in 9, 14, 21:
        letters, index = "".join(rng.permutation(list("TC" * n)[:n])), rng.permutation(n)
        y = list(samples.numbers(rng, n))
        yield group(f"{n} shuffled rows", letters, y, list(index[2:]), index, **more)


def many_rows(**more: int) -> Case:
    given = {"y": Code("pd.Series(range(150)) ** 2"), "treated": Code("y > 900")}
    return case(large("150 rows"), "", None, **given, rows=Code("y.index"), **more)


BY_POSITION = (
    "labels taken as positions",
    "`rows` holds labels. Is a row looked up by position, with `iloc` or in an array?",
)
PICKING = [
    Mistake(
        "rows ignored", "Only the labels in `rows` count, not the whole trial.", {".loc[rows]": ""}
    ),
    Mistake(*BY_POSITION, {".loc[rows]": ".iloc[rows]"}),
    Mistake(
        "order of rows",
        "`rows` can list its labels in any order. Pick from `y` and from `treated` in the "
        "same way.",
        {"y.loc[rows]": "y[y.index.isin(rows)]"},
    ),
    Mistake(
        "not on a mask",
        "`if`, `not`, `and` and `or` cannot take a whole Series. Use `~`, `&`, `any` or `all`.",
        {".to_numpy()": "", "~is_treated": "not is_treated"},
        says="truth value of a Series",
    ),
]
PLAIN = ["one row in each arm", "a treatment that harms", "arms of different sizes"]
DIFFERENCE = "outcomes[is_treated].mean() - outcomes[~is_treated].mean()"

effect = Exercise(
    "effect",
    call="effect(y, treated, rows)",
    public=[
        group("one row in each arm", "TC", [7, 3]),
        group("a treatment that harms", "CT", [7.5, 3.0]),
        group("no controls", "TT", [7, 3]),
        group("nobody treated", "CC", [7, 3]),
        group("arms of different sizes", "TCTT", [1, 2, 1, 9]),
        group("some of the rows", "TCTC", [9, 1, 5, 2], [2, 3]),
        group("shuffled labels", "TCTC", [9, 1, 5, 2], [3, 2], [3, 2, 1, 0]),
        group("rows in another order", "TC", [7, 3], [1, 0]),
        group("controls only outside the rows", "TTCC", [9, 1, 5, 2], [0, 1]),
        group("a negative outcome", "TC", [2, -3.5]),
        group("an Index", "CCT", [4, 1, 6], Code("pd.Index(['c', 'a', 'b'])"), list("abc")),
        group("a value of 0 in each arm", "TC", [0, 0]),
        group("no rows", "TCTC", [9, 1, 5, 2], []),
        many_rows(),
    ],
    hidden=random_groups,
    worked=worked.arms,
    edges=["empty arm mishandled"],
    mistakes=[
        Mistake(
            "sign",
            "The effect is the treated minus the controls. Are the two arms swapped?",
            {DIFFERENCE: f"-({DIFFERENCE})"},
        ),
        *Mistake.forms(
            "sign lost",
            "A treatment can do harm, so keep the sign of the difference.",
            {DIFFERENCE: f"abs({DIFFERENCE})"},
            {DIFFERENCE: f"max(0, {DIFFERENCE})"},
        ),
        Mistake(
            "sums for means",
            "That compares the arms' totals. Is each divided by the number of rows in its arm?",
            {".mean()": ".sum()"},
        ),
        Mistake(
            "compared with everyone",
            "Compare the treated with the controls, not with the whole group.",
            {"outcomes[~is_treated]": "outcomes"},
        ),
        Mistake(
            "empty arm mishandled",
            "If either arm has none of `rows`, the result is `np.nan`. Is each arm tested, first?",
            {"return np.nan": "return 0"},
        ),
        *PICKING,
        Mistake(
            "divided by both arms",
            "Each arm's mean divides by the rows in that arm, not by all of `rows`.",
            {".mean()": ".sum() / len(rows)"},
        ),
        Mistake(
            "controls of the whole trial",
            "The controls too must come from `rows`, not from the whole trial.",
            {"outcomes[~is_treated]": "y[~treated]"},
        ),
        Mistake(
            "nan for a known effect",
            "It gives `nan` although each arm has a row, and one is enough. Print both arms: does "
            "every row reach its own? If so, check the test for an empty arm, and that each mean "
            "is taken before the subtraction.",
            {DIFFERENCE: "(y.loc[rows][is_treated] - y.loc[rows][~is_treated]).mean()"},
        ),
        Mistake(
            "Index taken for a list",
            "`rows` may be an Index, so test whether it is empty by its length.",
            {"if is_treated.all()": "if not rows or is_treated.all()"},
            says="truth value of a Index",
        ),
        Mistake(
            "not the arms' means",
            "An arm's mean is the sum of all its own outcomes, divided by its own number of rows. "
            "Print each arm's sum, count and mean.",
            {DIFFERENCE: "np.median(outcomes[is_treated]) - np.median(outcomes[~is_treated])"},
        ),
    ],
    symptoms={
        "empty arm mishandled": rule(
            ["no controls", "nobody treated", "controls only outside the rows", "no rows"],
            passes=[*PLAIN, "some of the rows"],
        ),
        "rows ignored": rule("some of the rows", passes=PLAIN, alike=True),
        "labels taken as positions": rule("shuffled labels", passes=[*PLAIN, "some of the rows"]),
        "sign": "'one row in each arm' not in passed and expected > 0 and same(got, -expected)",
        "sign lost": "expected < 0 and same(got, -expected) and 'one row in each arm' in passed",
        "nan for a known effect": f"about in {PLAIN} and np.isnan(got)",
        "not the arms' means": rule(
            "arms of different sizes", passes=["one row in each arm", "some of the rows"]
        )
        + " and not error",
    },
    hints=(
        "First cut both `y` and `treated` down to these rows, with `loc`.",
        "What is left of `treated` is a mask. It picks the treated outcomes, and `~` flips it.",
        "If the mask is all true or all false, there is no answer. Otherwise subtract the means.",
    ),
)


def default_sized(n: int) -> Case:
    return case(
        f"{n} rows and the default min_each",
        "effect_score(y, treated, rows)",
        y=Code(f"pd.Series(range({n}))"),
        treated=Code("y >= 15"),
        rows=Code("y.index"),
    )


TOO_FEW = "n_treated < min_each or n_controls < min_each"
effect_score = Exercise(
    "effect_score",
    call="effect_score(y, treated, rows, min_each)",
    public=[
        group("just enough rows", "TC", [7, 4], min_each=1),
        group("a treatment that harms", "TC", [1, 4], min_each=1),
        group("no controls", "TT", [7, 3], min_each=1),
        group("more than enough rows", "TCTC", [9, 1, 5, 2], min_each=1),
        group("too few controls", "TTCT", [1, 2, 6, 9], min_each=2),
        group("too few treated", "CCTC", [1, 2, 6, 9], min_each=2),
        group("some of the rows", "TCTCC", [9, 1, 5, 2, 4], [1, 2, 3], min_each=2),
        group("controls only outside the rows", "TTCC", [9, 1, 5, 2], [0, 1], min_each=1),
        group("shuffled labels", "TTCC", [9, 1, 5, 2], [0, 1], [0, 2, 1, 3], min_each=1),
        *map(default_sized, (29, 30)),
        group("a value of 0 for the effect", "TC", [4, 4], min_each=1),
        group("an effect with many decimals", "TCT", [0.006, 0.001, 0.007], min_each=1),
        many_rows(min_each=15),
        group("enough in some of the rows", "TCTC", [9, 1, 5, 2], [2, 3], min_each=1),
        group("equal outcomes in an arm", "TTCC", [5, 5, 0, 1], min_each=2),
        group("no rows", "TCTC", [9, 1, 5, 2], [], min_each=1),
    ],
    hidden=lambda rng: (c for n in (3, 6) for c in random_groups(rng, min_each=n)),
    worked=worked.arms,
    edges=["min_each off by one"],
    mistakes=[
        *Mistake.forms(
            "not squared",
            "Square the effect: that is what rewards a split for pulling effects apart.",
            {" ** 2": ""},
            {"effect(y, treated, rows) ** 2": "abs(effect(y, treated, rows))"},
        ),
        *Mistake.forms(
            "weighted by size",
            "The score is the squared effect alone, with no factor for the group's size. `fit` "
            "weights each child already.",
            {" ** 2": " ** 2 * len(rows)"},
            {" ** 2": " ** 2 * len(rows) / len(y)"},
        ),
        Mistake(
            "min_each off by one",
            "An arm with exactly `min_each` rows is large enough, but this group is refused. Do "
            "you compare each arm with `min_each`, and with no other number?",
            {"< min_each": "<= min_each"},
        ),
        *Mistake.forms(
            "short arm accepted",
            "A group with too few rows in one arm has to score `-np.inf`, and this one does not. "
            "Is each arm counted by itself, among `rows`? Is either count below `min_each` "
            "enough?",
            {TOO_FEW: "n_treated < min_each"},
            {TOO_FEW: "n_controls < min_each"},
            {TOO_FEW: "len(rows) < min_each"},
            {TOO_FEW: "len(rows) < 2 * min_each"},
            {TOO_FEW: TOO_FEW.replace(" or ", " and ")},
        ),
        *Mistake.forms(
            "wrong score for a small group",
            "A group with too few rows in either arm scores minus infinity. No other value makes "
            "`fit` refuse a split.",
            {"return -np.inf": "return 0"},
            {"return -np.inf": "return np.inf"},
        ),
        Mistake(
            "arms counted in the whole trial",
            "Count the treated and the controls among `rows`, not in the whole trial.",
            {"treated.loc[rows]": "treated", "len(rows)": "len(treated)"},
        ),
        Mistake(*BY_POSITION, {".loc[rows]": ".iloc[rows]"}),
        Mistake(
            "controls counted in the whole trial",
            "The controls are the rest of `rows`, not the rest of the whole trial.",
            {"len(rows)": "len(y)"},
        ),
        Mistake(
            "min_each ignored",
            "Compare with the `min_each` that is passed in; it is not always 15.",
            {"< min_each": "< 15"},
        ),
        Mistake(
            "large group refused",
            "It refuses a group that is large enough. Are both counts right, and is each tested "
            "for being below the `min_each` that is passed in?",
            {"len(rows) - n_treated": "~n_treated"},
        ),
        Mistake(
            "sign",
            "Higher is better, and a large effect is good, so this score has no minus in front.",
            {"return effect(": "return -effect("},
        ),
        Mistake(
            "^ for a power",
            "In Python a power is written `**`, and `^` means something else.",
            {" ** 2": " ^ 2"},
            says="for ^",
        ),
        Mistake(
            "not the squared effect",
            "This group is large enough, so its score is just the square of its effect: the "
            "treated mean minus the controls' mean, among `rows`.",
            {"effect(y, treated, rows)": "effect(y, treated, y.index)"},
        ),
    ],
    symptoms={
        "not squared": "about.endswith('decimals') and same(abs(got), expected**0.5)",
        "wrong score for a small group": (
            "about.startswith('too few') and 'more than enough rows' in passed and not 0 < got < "
            "np.inf"
        ),
        "min_each off by one": (
            "about == 'just enough rows' and got == -np.inf and passed >= "
            "{'more than enough rows', 'too few controls', 'too few treated'}"
        ),
        "min_each ignored": "'min_each' in unused",
        "short arm accepted": "expected == -np.inf and len(rows) and (got > 0 or np.isnan(got))",
        "large group refused": "got == -np.inf and about != 'shuffled labels'",
        "not the squared effect": "'enough' in about and abs(got - expected) > 0.01",
    },
    hints=(
        "Count first, and work out the effect only if both counts are large enough.",
        "`True` counts as 1, so the sum of a mask is the number of rows that it picks.",
        "The controls are the rest of `rows`. If either count is below `min_each`, the score is "
        "minus infinity; if not, square what `effect` gives.",
    ),
)

TERM = "arm.var(ddof=1) / len(arm)"
standard_error = Exercise(
    "standard_error",
    call="standard_error(y, treated, rows)",
    public=[
        group("two rows in each arm", "TTCC", [0, 6, 1, 9]),
        group("three rows in each arm", "TTTCCC", [0, 3, 9, 1, -2, 4.5]),
        group("a single control", "TTTC", [0, 6, 1, 9]),
        group("nobody treated", "CCCC", [0, 6, 1, 9]),
        group("arms of different sizes", "TCTCT", [1, 2, 4, 8, 9]),
        group("some of the rows", "TCTCT", [1, 2, 4, 8, 9], [0, 1, 2, 3]),
        group("shuffled labels", "TCTCT", [1, 2, 4, 8, 9], [3, 2, 1, 0], [4, 3, 2, 1, 0]),
        group("rows in another order", "TTCC", [0, 6, 1, 9], [2, 0, 1, 3]),
        group("a single treated row among the rows", "TCCTT", [0, 6, 1, 9, 2], [0, 1, 2]),
        group("a value of 0 for one variance", "TTCC", [0, 0, 1, 9]),
        group("equal outcomes within each arm", "TTCC", [3, 3, 1, 1]),
        many_rows(),
    ],
    hidden=random_groups,
    worked=worked.arm_variances,
    edges=["small arm mishandled", "two rows refused"],
    mistakes=[
        *Mistake.forms(
            "population variance",
            "A sample variance divides by one less than the count. With `var`, that is `ddof=1`.",
            {"ddof=1": ""},
            {"ddof=1": "", "len(arm) < 2": "len(arm) < 1"},
        ),
        Mistake(
            "no square root",
            "The standard error is the square root of the two terms' sum. Is that root taken?",
            {"np.sqrt(total)": "total"},
        ),
        Mistake(
            "standard errors added",
            "Add the two arms' terms first, and take one square root at the end.",
            {TERM: f"np.sqrt({TERM})", "np.sqrt(total)": "total"},
        ),
        *Mistake.forms(
            "wrong count",
            "Divide each arm's variance by the number of rows in that arm.",
            {TERM: "arm.var(ddof=1)"},
            {TERM: "arm.var(ddof=1) / len(rows)"},
        ),
        Mistake(
            "deviation for variance",
            "The formula takes each arm's variance, not its standard deviation.",
            {"arm.var(": "arm.std("},
        ),
        Mistake(
            "small arm mishandled",
            "An arm with fewer than two of `rows` has an unknown spread, so the result is "
            "`np.nan`.",
            {"return np.nan": "continue"},
        ),
        *PICKING,
        Mistake(
            "variance squared",
            "The s² of the formula is the variance itself, so do not square it again.",
            {"arm.var(ddof=1)": "arm.var(ddof=1) ** 2"},
        ),
        Mistake(
            "two rows refused",
            "Two rows in an arm are enough for a sample variance.",
            {"len(arm) < 2": "len(arm) <= 2"},
        ),
        Mistake(
            "terms subtracted",
            "The means are subtracted, but their variances add.",
            {"total += ": "total += (-1 if total else 1) * "},
        ),
        Mistake(
            "wrong for arms of different sizes",
            "Each arm has its own mean and variance, and its own number of rows. Are the "
            "variances pooled, or the two counts mixed up?",
            {
                "arm.var(ddof=1) / len(arm)": (
                    "sum(a.var() * len(a) for a in (outcomes[is_treated], outcomes[~is_treated])) "
                    "/ (len(rows) - 2) / len(arm)"
                )
            },
        ),
        *Mistake.forms(
            "variance of all the rows",
            "Take each arm's variance by itself, not that of both arms together.",
            {"arm.var(ddof=1)": "outcomes.var(ddof=1)"},
            {"arm.var(ddof=1) / len(arm)": "outcomes.var(ddof=1) / len(rows) / 2"},
        ),
        Mistake(
            "standard deviation for standard error",
            "That is how far single outcomes vary. A standard error gets smaller with more rows: "
            "divide each arm's variance by its number of rows.",
            {"/ len(arm)": "* (len(arm) - 1) / (len(rows) - 2)"},
        ),
        *Mistake.forms(
            "one arm only",
            "Each arm adds a term of its own: one for the treated, and one for the controls.",
            {"arm.var(": "outcomes[is_treated].var("},
            {"total += ": "total = total or "},
        ),
    ],
    symptoms={
        "no square root": "expected > 1 and same(got, expected**2)",
        "population variance": (
            "about == 'three rows in each arm' and same(got, expected * (2 / 3) ** 0.5)"
        ),
        "small arm mishandled": "np.isnan(expected) and 'three rows in each arm' in passed",
        "wrong for arms of different sizes": rule(
            "arms of different sizes", passes=["three rows in each arm", "some of the rows"]
        ),
        "rows ignored": rule(
            "some of the rows", passes=["two rows in each arm", "arms of different sizes"]
        ),
        "labels taken as positions": rule(
            "shuffled labels", passes=["some of the rows", "arms of different sizes"]
        ),
    },
    proven=["small arm mishandled"],
    hints=(
        "Start as `effect` does, with the outcomes of each arm.",
        "`var` takes an argument `ddof`, which it subtracts from the count before dividing.",
        "Give up if an arm has fewer than two rows. Otherwise divide each arm's sample variance by "
        "its size, add the two, and take the square root.",
    ),
)


def draws(about: str, letters: str, index: Any = None, seeds: str = "[0]") -> Case:
    return case(about, treated=arms(letters, index), seeds=Code(seeds))


def random_arms(rng: Rng) -> Iterator[Case]:
    for n in 9, 14, 23, 40:
        letters = "TTCC" + "".join(rng.choice(list("TCC"), n - 4))
        yield draws(
            f"{n} shuffled rows", letters, rng.permutation(2 * n)[:n], f"[{rng.randint(99)}]"
        )


SHUFFLE = "rng.permutation(arm)"
DRAW = f"{SHUFFLE}[: len(arm) // 2]"
BOTH_ARMS = "(treated.index[treated], treated.index[~treated])"
choose_half = Exercise(
    "choose_half",
    call="[choose_half(treated, np.random.default_rng(seed)) for seed in seeds]",
    view="audit(result, treated, seeds)",
    public=[
        draws("two rows in each arm", "TCTC"),
        draws("arms of three rows", "TTTCCC"),
        draws("labels that are not positions", "CTTC", [40, 10, 30, 20]),
        draws(
            "many seeds, some twice",
            "TCCTCCTCTC",
            list("abcdefghij"),
            f"[*range({MANY_DRAWS}), 0, 1, 2]",
        ),
        draws(large("210 rows"), "TC" * 105),
    ],
    hidden=random_arms,
    mistakes=[
        *Mistake.forms(
            "not random",
            "Some row is always taken, or never, whatever the seed. Does the given `rng` pick "
            "from the whole of each arm, and is its result the one that you use?",
            {SHUFFLE: "arm"},
            {DRAW: "rng.permutation(arm[: len(arm) // 2])"},
            {SHUFFLE: "np.random.default_rng(0).permutation(arm)"},
        ),
        Mistake(
            "rng not used",
            "The same seed gave different halves: draw from `rng`, not `np.random` or `random`.",
            {"rng.permutation": "np.random.permutation"},
        ),
        Mistake(
            "drawn with replacement",
            "A label is in the result twice. Does the draw put each one back, as `choice` does "
            "unless you tell it not to?",
            {DRAW: "rng.choice(arm, len(arm) // 2)"},
        ),
        Mistake(
            "arms not halved separately",
            "Halve the treated and the controls separately, so that both get their share.",
            {BOTH_ARMS: "[treated.index]"},
        ),
        Mistake(
            "rounded up",
            "Of an odd number of rows, take the smaller half.",
            {"len(arm) // 2": "(len(arm) + 1) // 2"},
        ),
        Mistake(
            "positions for labels",
            "Return the rows' labels, from the index, and not their positions.",
            {BOTH_ARMS: "(np.flatnonzero(treated), np.flatnonzero(~treated))"},
        ),
        Mistake(
            "places within an arm",
            "It returns numbers such as 0 and 1, which are not labels here. Draw from the arm's "
            "labels.",
            {SHUFFLE: "rng.permutation(len(arm))"},
        ),
        Mistake(
            "values for labels",
            "It returns the values `True` and `False`. Return their labels, from the index.",
            {BOTH_ARMS: "(treated[treated], treated[~treated])"},
        ),
        Mistake(
            "halves not joined",
            "That is a pair of halves; join them into one flat list.",
            {"chosen += ": "chosen += [", ".tolist()": ".tolist()]"},
        ),
        Mistake(
            "arrays added",
            "On arrays, `+` adds the labels up and does not join them; make them lists first.",
            {"return chosen": "return np.add(*np.split(np.array(chosen), [treated.sum() // 2]))"},
        ),
        Mistake(
            "fraction for a count",
            "An integer is needed here. Is a count made with `/`, or is a label used as a "
            "position?",
            {"len(arm) // 2": "len(arm) / 2"},
            says="integer",
        ),
        Mistake(
            "shuffle for permutation",
            "A value is `None`. Is it the result of `shuffle`, `append` or `extend`? They work in "
            "place.",
            {SHUFFLE: "rng.shuffle(list(arm))"},
            says="NoneType",
        ),
        Mistake(
            "mask for labels",
            "Return the labels of the chosen rows, not a True or False for each row.",
            {"return chosen": "return treated.index.isin(chosen)"},
        ),
        Mistake(
            "both halves returned",
            "Return only the chosen half. `honest_tree` works out the other.",
            {"return chosen": "return chosen, treated.index.drop(chosen)"},
        ),
        Mistake(
            "wrong number from an arm",
            "The result needs half of each arm's own rows, rounded down. Does each arm hold just "
            "its own labels? Is its half worked out from its own size, and added to the result?",
            {"len(arm) // 2": "len(treated) // 4"},
        ),
    ],
    symptoms={
        "mask for labels": "len(result[0]) == len(treated) and isinstance(result[0][0], bool)",
        "values for labels": "isinstance(result[0][0], bool)",
        "both halves returned": (
            "len(result[0]) == 2 and sorted(flat(result[0])) == sorted(treated.index)"
        ),
        "halves not joined": (
            "len(result[0]) == 2 and len(flat(result[0])) == 2 and isinstance(result[0][0], list) "
            "and about == 'two rows in each arm'"
        ),
        "positions for labels": (
            "not got['only row labels'] and set(result[0]) <= set(range(len(treated))) and 'two "
            "rows in each arm' in passed"
        ),
        "places within an arm": "not got['only row labels'] and set(result[0]) <= {0, 1}",
        "arms not halved separately": (
            "'varies' in got.values() and {*map(len, result)} == {len(treated) // 2}"
        ),
        "rounded up": (
            "'two rows in each arm' in passed and got['treated rows'] == got['control rows'] == "
            "2 == len(treated) / 3"
        ),
        "wrong number from an arm": (
            "any(got[k] != expected[k] for k in ('treated rows', 'control rows'))"
        ),
        "drawn with replacement": (
            "not got['no label twice'] and got['only row labels'] and 0 not in treated.index"
        ),
        "rng not used": "not got['same seed, same half']",
        "not random": (
            "not got['each row is sometimes in, sometimes out'] and 'arms of three rows' in passed"
        ),
    },
    hints=(
        "Do the same thing twice: once for the treated rows' labels, and once for the controls'.",
        "`treated` is a mask, so it can pick labels from its own index.",
        "Shuffle an arm's labels with `rng`, as in the cell above, and keep the first half. Then "
        "join the two halves.",
    ),
)


def pour(about: str, tree: dict, columns: dict, index: Any = None) -> Case:
    return case(about, tree=tree, X=pd.DataFrame(columns, index))


def random_pours(rng: Rng) -> Iterator[Case]:
    for n in 6, 9, 15:
        between = 0.25 * (n == 15)  # so that one case has no value at a threshold
        X = (samples.frame(rng, n, levels=6) + between).assign(
            c=samples.labels(rng, n, "labels that are words")
        )
        yield case("a deep tree", tree=random_tree(rng, list(range(9))), X=X)


STUMP = cut("a", 2, leaf(8), leaf(9))
WOODS = ask("c", {"oak": leaf(8), "elm": leaf(9)})
OAKS = ask("c", {"oak": leaf(8), "red_oak": leaf(9)})
NEW_NODE = 'node = {**tree, "examples": list(X.index)}'
refill = Exercise(
    "refill",
    call="refill(tree, X)",
    view="graded(result)",
    public=[
        pour("a single leaf", leaf(8, 9), {"a": [1]}),
        pour("a row on each side", STUMP, {"a": [3, 1]}),
        pour("a value at the threshold", STUMP, {"a": [2, 3]}),
        pour("a leaf that no row reaches", STUMP, {"a": [0, 1]}),
        pour("a threshold of 0", cut("a", 0, leaf(8), leaf(9)), {"a": [1, -1]}),
        pour("labels that are not positions", STUMP, {"a": [3, 1]}, [5, 0]),
        pour("an unseen category", WOODS, {"c": ["elm", "fir", "oak"]}),
        pour(
            "a category called leq", ask("c", {"leq": leaf(8), "b": leaf(9)}), {"c": ["b", "leq"]}
        ),
        pour("numbers as categories", ask("bus", {7: leaf(8), 42: leaf(9)}), {"bus": [42.0, 7.0]}),
        pour("two questions", cut("a", 2, WOODS, leaf(7)), {"a": [1, 3], "c": ["elm", "oak"]}),
        pour(
            "a question that no row reaches", cut("a", 2, WOODS, leaf(7)), {"a": [3], "c": ["oak"]}
        ),
        pour(
            "two questions that no row reaches",
            cut("a", 0, ask("c", {"oak": STUMP, "elm": leaf(6)}), leaf(7)),
            {"a": [3], "c": ["oak"]},
        ),
        pour("a column named 0", STUMP | {"split": 0}, {0: [3, 1]}),
        pour("a value with many decimals", STUMP, {"a": [2.00000001, 1]}),
        pour("categories with similar names", OAKS, {"c": ["red_oak", "oak", "Oak", "o", "oak"]}),
        pour("one column twice", cut("a", 2, STUMP | {"thresh": 0.5}, leaf(7)), {"a": [0.25, 1]}),
    ],
    hidden=random_pours,
    edges=["< for <="],
    worked=worked.refilled,
    mistakes=[
        Mistake(
            "old rows kept",
            "Old rows are still in the tree. Does each node that you return get just the labels "
            "of `X`?",
            {"list(X.index)": 'tree["examples"] + list(X.index)'},
        ),
        Mistake(
            "tree changed in place",
            "It writes into the caller's tree; build a new dictionary for each node.",
            {NEW_NODE: 'node = tree; node["examples"] = list(X.index)'},
        ),
        Mistake(
            "wrong rows at a question",
            "A node that asks a question gets new `examples` too: every row that reaches it, "
            "even one that goes no further.",
            {"    column = X[": "    node = dict(tree)\n    column = X["},
        ),
        Mistake(
            "< for <=", "A value equal to `thresh` goes to `child_leq`.", {"column <=": "column <"}
        ),
        Mistake(
            "wrong side",
            "A child has the wrong rows. `child_leq` gets those up to `thresh`, and "
            "`child_greater` the rest. Is each child refilled with its own rows, and stored under "
            "its own key?",
            {"X[goes_to == key]": "X"},
        ),
        *Mistake.forms(
            "unreached node keeps its rows",
            "A node that no row reaches stays in the tree with no rows, and so do all below it.",
            {'key.startswith("child_")': "key in goes_to.tolist()"},
            {'"split" not in tree': '"split" not in tree or len(X) == 0'},
            {'key.startswith("child_")': 'key in (*goes_to, "child_leq", "child_greater")'},
        ),
        *Mistake.forms(
            "kind of question misread",
            "A question is numeric exactly when its node has the key `thresh`, even one of 0.",
            {'if "thresh" in tree': 'if "child_leq" in tree'},
            {'if "thresh" in tree': 'if tree.get("thresh")'},
        ),
        Mistake(
            "key made by hand",
            "7.0 is the category 7: let `child_key` make the key.",
            {"[child_key(value) for": '[f"child_{value}" for'},
        ),
        Mistake(
            "positions for labels",
            "`examples` holds the rows' labels, from the index, and not their positions.",
            {"list(X.index)": "list(range(len(X)))"},
        ),
        Mistake(
            "empty list as a mask",
            "A column is lost where no row arrives. In plain brackets, an empty list picks no "
            "columns.",
            {"X[goes_to == key]": "X[list(goes_to == key)]"},
            says="'a'",
        ),
        Mistake(
            "unseen category",
            "A category may have no child. Do you look up a child for every value in the column?",
            {"for key in tree:": "for key in [*tree, *goes_to.tolist()]:"},
            says="child_fir",
        ),
        Mistake(
            "children not kept",
            "`refill` returns a new tree, so store each refilled child in the new node.",
            {"node[key] = refill": "refill"},
        ),
        Mistake(
            "nodes or questions changed",
            "The new tree needs just the nodes of the old one, each with its `split` and any "
            "`thresh`. Is every key copied, and each child refilled from the old child with the "
            "same key?",
            {"{**tree,": '{**{k: tree[k] for k in tree if k != "thresh"},'},
        ),
        *Mistake.forms(
            "equal rows lost or doubled",
            "A value equal to `thresh` goes to `child_leq`, and only there.",
            {"X[goes_to == key]": 'X[(goes_to == key) & (column != tree.get("thresh"))]'},
            {"X[goes_to == key]": 'X[(goes_to == key) | (column == tree.get("thresh"))]'},
        ),
        Mistake(
            "split looked up in a leaf",
            "A leaf has no key `split`, so test for the key with `in`.",
            {'"split" not in tree': 'tree["split"] is None'},
            says="'split'",
        ),
        Mistake(
            "old rows filtered",
            "`examples` is empty. It needs the labels of all the rows of `X` that reach the node.",
            {"list(X.index)": '[row for row in tree["examples"] if row in X.index]'},
        ),
        Mistake(
            "column dropped",
            "A column is missing further down. Does each child get every column, even a used one?",
            {"X[goes_to == key]": 'X[goes_to == key].drop(columns=tree["split"])'},
            says="'a'",
        ),
        Mistake(
            "wrong child for a category",
            "A child gets all the rows whose `child_key(value)` is exactly its key, and no "
            "others. Are they collected anew for each child, and is the refilled child stored?",
            {"child_key(value) for": "child_key(value).lower() for"},
        ),
    ],
    symptoms={
        "old rows kept": "about == 'a single leaf' and 8 in got['examples']",
        "< for <=": (
            "about == 'a value at the threshold' and got['child_greater']['examples'] == [0, 1] "
            "and 'a row on each side' in passed"
        ),
        "positions for labels": (
            "about == 'labels that are not positions' and got['examples'] == [0, 1]"
        ),
        "nodes or questions changed": (
            "any(str(got).count(k) != str(expected).count(k) for k in ('examples', 'split', "
            "'thresh')) and 'a single leaf' in passed and got['examples'] and 0 not in X"
        ),
        "unreached node keeps its rows": rule(
            ["a leaf that no row reaches", "a question that no row reaches"],
            passes=["a row on each side", "two questions"],
        ),
        "unseen category": (
            "about == 'an unseen category' and error and 'a category called leq' in passed"
        ),
        "wrong rows at a question": (
            "'a single leaf' in passed and got['examples'] != expected['examples']"
        ),
        "wrong side": "about == 'a row on each side' and 'a single leaf' in passed and not error",
        "wrong child for a category": rule(
            ["an unseen category", "categories with similar names"], passes=["a row on each side"]
        )
        + " and not error",
    },
    hints=(
        "Handle one node, and let recursion do the rest. For a leaf, only `examples` changes.",
        "Start from a copy of the node. For each row, find the key of the child that it goes to.",
        "Go through the node's own keys that start with `child_`. Replace each child by that child "
        "refilled with the rows that go to it, even if there are none.",
    ),
)


def trial(about: str, X: Any, letters: str, y: list, choosing: Any, **settings: int) -> Case:
    X = pd.DataFrame(X)
    given = {"X": X, "y": pd.Series(y, X.index), "treated": arms(letters, X.index)}
    return case(about, "", None, **given, choosing=choosing, **settings)


def random_trials(rng: Rng) -> Iterator[Case]:
    for n, deepest, fewest in (14, 2, 1), (20, 1, 2):
        X, y = samples.frame(rng, n, levels=3), list(samples.numbers(rng, n))
        letters, choosing = "TC" * (n // 2), X.index[4:].to_numpy()
        yield trial(
            f"{n} shuffled rows", X, letters, y, choosing, max_depth=deepest, min_each=fewest
        )


STEPS = {"a": [1, 1, 2, 2, 3, 3, 1, 3]}, "TC" * 4, [0, 0, 1, 0, 9, 0, 30, 0], [0, 1, 2, 3, 4, 5]
CHAIN = (
    {"a": [1, 1, 2, 2, 3, 3, 4, 4, 1, 4]},
    "TC" * 5,
    [0, 0, 1, 0, 5, 0, 20, 0, 2, 0],
    [*range(8)],
)
FLAT = {"a": [1, 1, 2, 2, 1, 1, 2, 2]}, "TC" * 4, [4] * 8, [0, 1, 2, 3]
CRITERIA = "partial(effect_score, y, treated, min_each=min_each)"
honest_tree = Exercise(
    "honest_tree",
    call="honest_tree(X, y, treated, choosing, max_depth, min_each)",
    view="graded(result)",
    public=[
        trial(
            "shuffled labels",
            pd.DataFrame({"a": [1, 1, 2, 2, 2]}, [4, 3, 2, 1, 0]),
            "TCTCT",
            [0, 0, 5, 0, 1],
            Code("np.array([1, 2, 3, 4])"),
            max_depth=1,
            min_each=1,
        ),
        trial("one question", *STEPS, max_depth=1, min_each=1),
        trial("three levels", *CHAIN, max_depth=3, min_each=1),
        trial("too few rows to split", *STEPS, max_depth=2, min_each=2),
        trial(
            "one column for the outcome and one for the effect",
            {"a": [1, 1, 2, 2] * 2 + [1], "b": list("xxxxyyyyy")},
            "TC" * 4 + "T",
            [0, 0, 50, 50, 4, 0, 54, 50, 9],
            Code("pd.RangeIndex(8)"),
            max_depth=1,
            min_each=1,
        ),
        trial("a max_depth of 0", *STEPS, max_depth=0, min_each=1),
        trial("equal outcomes", *FLAT, max_depth=1, min_each=1),
    ],
    hidden=random_trials,
    worked=worked.honest_candidates,
    mistakes=[
        Mistake(
            "grown on all the rows",
            "Other rows have a say in the questions. Do `fit` and its criterion use only "
            "`choosing`?",
            {"X.loc[choosing]": "X"},
        ),
        Mistake(
            "not refilled",
            "The tree holds the rows in `choosing`, which only grow it. Does `refill` get all the "
            "other rows, and is its result the tree that you return?",
            {"refill(tree, X.drop(index=choosing))": "tree"},
        ),
        Mistake(
            "both halves in the tree",
            "Your tree holds all the rows. Grow it on the rows in `choosing` alone, and then "
            "refill it with only the others.",
            {"X.drop(index=choosing)": "X"},
        ),
        Mistake(
            "halves swapped",
            "The halves are swapped: `choosing` grows the tree, and the others fill it.",
            {
                "fit(X.loc[choosing]": "fit(X.drop(choosing)",
                "X.drop(index=choosing)": "X.loc[choosing]",
            },
        ),
        Mistake(
            "allowed split not made",
            "It leaves these rows unsplit, although `min_each` and `max_depth` allow a split. Do "
            "both reach the criterion and `fit` unchanged? Does `fit` get the rows in `choosing`, "
            "and does `effect_score` get its arguments in the right order?",
            {", min_each=min_each)": ")"},
        ),
        Mistake(
            "grows past max_depth",
            "The tree grows past `max_depth`. Does `fit` get that value, by name? Its fourth "
            "parameter is `depth`.",
            {"max_depth=max_depth": "max_depth"},
        ),
        Mistake(
            "labels taken as positions",
            "`choosing` holds labels, so look them up with `loc`, not by position.",
            {"X.loc[choosing]": "X.iloc[choosing]"},
        ),
        Mistake(
            "effect for its score",
            "Score with `effect_score`: `effect` is not squared, and forbids no small group.",
            {CRITERIA: "partial(effect, y, treated)"},
            mentions=("effect",),
        ),
        Mistake(
            "min_each taken for rows",
            "A number stands where something else is needed. Is `min_each` passed by name?",
            {"min_each=min_each)": "min_each)"},
            says="'int'",
        ),
        Mistake(
            "criterion called too soon",
            "`fit` needs a function that it can call with rows, not one score.",
            {CRITERIA: "effect_score(y, treated, choosing, min_each)"},
            says="not callable",
        ),
        Mistake(
            "labels taken as columns",
            "Plain brackets look for columns; pick rows by label with `loc`.",
            {"X.loc[choosing]": "X[choosing]"},
            says="[columns]",
        ),
        Mistake(
            "labels taken as a mask",
            "`choosing` holds labels and is no mask, so `~` does not give the other rows.",
            {"X.drop(index=choosing)": "X.loc[~choosing]"},
            says="unary ~",
        ),
        Mistake(
            "labels for a table",
            "`refill` takes the other rows as a table, not just their labels.",
            {"X.drop(index=choosing)": "X.index.difference(choosing)"},
            says="no attribute 'index'",
        ),
        Mistake(
            "wrong measuring rows",
            "The new tree has to hold just the rows whose labels are not in `choosing`.",
            {"X.drop(index=choosing)": "X.drop(index=choosing).reset_index()"},
        ),
        Mistake(
            "other questions",
            "The tree holds the right rows, but asks other questions. Does `fit` get the rows in "
            "`choosing`, every column and `max_depth`? Is its criterion just `effect_score` of "
            "the rows that it is called with, for this `y` and `min_each`?",
            {"max_depth=max_depth": "max_depth=min(max_depth, 2)"},
        ),
    ],
    symptoms={
        "both halves in the tree": "len(got['examples']) == len(X)",
        "not refilled": "'question' in about and got['examples'] == sorted(choosing)",
        "wrong measuring rows": (
            "about != 'shuffled labels' and got['examples'] != expected['examples']"
        ),
        "grows past max_depth": "max_depth == 0 and 'split' in got",
        "other questions": (
            "about != 'shuffled labels' and not unused and got['examples'] == expected['examples']"
        ),
    },
    proven=["both halves in the tree"],
    hints=(
        "There are three steps: make the criterion, grow a tree, and refill it.",
        "`partial` can fill in `y` and `treated` in order and `min_each` by name, leaving `rows`.",
        "`loc` gives the choosing part of `X`, which goes to `fit`. `drop` gives the rest, which "
        "goes to `refill`.",
    ),
)
