"""Lesson 04: cases, known mistakes and hints."""

from collections.abc import Iterator
from typing import Any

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
from autograder.authoring.sample_trees import ask, cut, leaf, random_tree
from treecourse.checking.records import Case
from treecourse.lessons.regression.given import Tree

UNDER, MEDIC = "Undergraduate", "Medical Student"


def students(about: str, ages: list, levels: list, index: list | None = None) -> Case:
    return case(about, X=pd.DataFrame({"age": ages, "level": levels}, index=index))


def random_students(rng: Rng) -> Iterator[Case]:
    for n in 7, 12, 20:
        ages, levels = rng.randint(44, 57, n) / 2, rng.choice([UNDER, MEDIC], n)
        yield students("many students", list(ages), list(levels), list(rng.permutation(50)[:n]))


STUDENTS = [
    students("one student", [19], [UNDER]),
    students("a student on each side", [30, 19], [MEDIC, UNDER]),
    case("equal rows, and the level first", X=pd.DataFrame({"level": [MEDIC] * 2, "age": 30})),
    students("an age of exactly 25", [25, 25.01], [MEDIC, UNDER]),
    students("labels that are not positions", [19, 26, 22], [UNDER, UNDER, MEDIC], [7, 0, 4]),
    students("labels that are text", [28, 21, 27], [MEDIC, MEDIC, UNDER], ["c", "a", "b"]),
]
ROOT_ROWS = '"examples": list(X.index)'
POSITIONS = Mistake(
    "positions for labels",
    "`examples` holds the rows' labels, from the index, and those need not be 0, 1, 2 and so on.",
    {ROOT_ROWS: '"examples": list(range(len(X)))'},
)
KEY_SET_TO_NONE = (
    "key set to None",
    "Leave out a key that does not apply: even with the value `None`, it counts as being there.",
)
KEY_MISSING = "key missing", "A key is missing or misspelt. Compare the keys letter by letter."
LACKS_A_KEY = "expected.keys() - result.keys()"

depth_0_tree = Exercise(
    "depth_0_tree",
    call="depth_0_tree(X)",
    view="graded(result)",
    public=[
        *STUDENTS,
        students("no students", [], []),
        case("another column, with a missing value", X=pd.DataFrame({"a": [1.5, None]})),
        case(large("150 rows"), X=Code("pd.DataFrame({'a': range(150)})")),
    ],
    hidden=random_students,
    mistakes=[
        POSITIONS,
        Mistake(
            "no dictionary",
            "Even a leaf is a dictionary, with the labels under the key `examples`.",
            {"return leaf": "return list(X.index)"},
        ),
        *Mistake.forms(
            "table for labels",
            "The row labels are in the table's index; looping over a table gives its column names.",
            {"list(X.index)": "list(X)"},
            {"list(X.index)": "X"},
        ),
        Mistake(
            "data for labels",
            "A node keeps only the labels of its rows, not the data in them.",
            {"list(X.index)": "X.to_numpy()"},
        ),
        Mistake(
            "labels wrapped twice",
            "That is a list with the whole index as its one item: drop the outer brackets.",
            {"list(X.index)": "[X.index]"},
        ),
        Mistake(
            "count for labels",
            "`examples` holds the labels themselves, not how many there are.",
            {"list(X.index)": "len(X)"},
        ),
        Mistake(*KEY_MISSING, {'"examples":': '"example":'}),
        Mistake(*KEY_SET_TO_NONE, {ROOT_ROWS: ROOT_ROWS + ', "split": None'}),
    ],
    symptoms={KEY_MISSING[0]: LACKS_A_KEY},
    hints=(
        "Look at the two leaves inside `example` above. You need one like them.",
        "A leaf is a dictionary with a single key.",
        "The row labels of a table are its `index`. Put them under the key `examples`.",
    ),
)

depth_1_tree = Exercise(
    "depth_1_tree",
    call="depth_1_tree(X)",
    view="graded(result)",
    public=STUDENTS,
    hidden=random_students,
    edges=["< for <="],
    mistakes=[
        Mistake(
            "< for <=", "A student of exactly 25 belongs in `child_leq`.", {"] <= 25": "] < 25"}
        ),
        Mistake(
            "sides swapped",
            "The sides are swapped: `child_leq` holds those who are 25 or younger.",
            {"] <= 25": "] > 25"},
        ),
        *Mistake.forms(
            "children are not nodes",
            "Each child is a node, so it is a dictionary with `examples` of its own.",
            {"depth_0_tree(X[young])": "X.index[young]"},
            {
                "depth_0_tree(X[young])": "X.index[young]",
                "depth_0_tree(X[~young])": "X.index[~young]",
            },
        ),
        Mistake(
            "root without rows",
            "A node that asks a question still keeps all its rows under `examples`.",
            {ROOT_ROWS + ",": ""},
        ),
        Mistake(*KEY_MISSING, {'"thresh"': '"threshold"'}),
        POSITIONS,
        *Mistake.forms(
            "rows on the wrong side",
            "`child_leq` holds the labels of exactly the rows with an age of at most 25, and "
            "`child_greater` those of all the others. An age need not be a whole number.",
            {"X[~young]": 'X[X["age"] >= 25]'},
            {"X[~young]": 'X[X["age"] >= 26]'},
        ),
        Mistake(
            "mask for rows",
            "Each child holds every row. Do you pass on all of `X`, or the mask itself, in place "
            "of the rows that the mask picks?",
            {"X[young]": "young", "X[~young]": "~young"},
        ),
        Mistake(
            "not on a mask",
            "`not` takes a single true or false; `~` flips each one in a mask.",
            {"~young": "not young"},
            says="truth value",
        ),
        Mistake(
            "labels for a table",
            "`depth_0_tree` takes a table, and finds the labels itself.",
            {"X[young]": "X.index[young]"},
            says="no attribute 'index'",
        ),
        *Mistake.forms(
            "wrong question",
            "`split` is the name of the age column, and `thresh` is the number 25, without quotes.",
            {'"thresh": 25': '"thresh": "25"'},
            {'"split": "age"': '"split": X["age"]'},
        ),
    ],
    symptoms={
        KEY_MISSING[0]: LACKS_A_KEY,
        "wrong question": "[got['split'], got['thresh']] != ['age', 25]",
        "rows on the wrong side": (
            "got['examples'] == expected['examples'] and set(flat(got)) == set(flat(expected))"
        ),
    },
    hints=(
        "Copy the shape of `example` above: it has the same five keys.",
        "Comparing the age column with 25 gives a mask, which picks the rows of one side.",
        "Each child is the leaf for a smaller table: the rows in the mask, or the other rows.",
    ),
)

EACH_LEVEL = 'for level in ("Undergraduate", "Medical Student")'
depth_2_tree = Exercise(
    "depth_2_tree",
    call="depth_2_tree(X)",
    view="graded(result)",
    public=STUDENTS,
    hidden=random_students,
    mistakes=[
        Mistake(
            "age forgotten in the leaves",
            "A leaf holds rows that its parent does not. Do you pick from the whole table, or keep "
            "a list from the other side?",
            {'X.loc[node["examples"]]': "X"},
        ),
        *Mistake.forms(
            "one side only",
            "Both children of the root go on to ask about the level, whatever rows they hold.",
            {'("child_leq", "child_greater")': '["child_leq"]'},
            {'("child_leq", "child_greater")': '["child_greater"]'},
        ),
        Mistake(
            "empty leaf left out",
            "In this tree both levels always get a leaf, even one with no rows.",
            {EACH_LEVEL: 'for level in part["level"].unique()'},
        ),
        *Mistake.forms(
            "key misspelt",
            "A key is `child_` and then the category exactly as it is, with capitals and spaces.",
            {'"child_" + level': '"child_" + level.replace(" ", "_")'},
            {'"child_" + level': '"child_" + level.lower()'},
            {'"child_" + level': "level"},
        ),
        Mistake(
            "no split",
            "A node with children names the column that it asks about, under `split`.",
            {'node["split"] = "level"': "pass"},
        ),
        Mistake(
            "labels taken as positions",
            "`examples` holds labels, so look them up with `loc`, not `iloc`.",
            {"X.loc[": "X.iloc["},
            says="out-of-bounds",
        ),
        Mistake(
            *KEY_SET_TO_NONE, {'node["split"] = "level"': 'node.update(split="level", thresh=None)'}
        ),
    ],
    symptoms={
        "one side only": (
            "'split' in got and 1 in map(len, [got['child_leq'], got['child_greater']])"
        )
    },
    hints=(
        "It is the tree of depth 1, with each of its two leaves turned into a question.",
        "A question about the level has four keys: `examples`, `split` and one for each level.",
        "For each side, take the part of the table that reaches it. Pick each level's rows from "
        "that part, and make them a leaf.",
    ),
)


def random_rows(rng: Rng) -> Iterator[Case]:
    for n in 6, 12, 25:
        y = pd.Series(samples.numbers(rng, n), index=rng.permutation(n))
        yield case("many rows", y=y, rows=list(y.index[1 : n - 2]))


VARIANCE = "np.var(values - values[0])"
neg_mse = Exercise(
    "neg_mse",
    call="neg_mse(y, rows)",
    public=[
        case("two rows", y=pd.Series([1.0, 5.0]), rows=[0, 1]),
        case("a single row", y=pd.Series([1.0, 5.0]), rows=[1]),
        case("some of the rows", y=pd.Series([4, 9, 4, 0, 11]), rows=[0, 2, 3, 4]),
        case("close values", y=pd.Series([0.5, 0.51]), rows=[0, 1]),
        case("shuffled labels", y=pd.Series([1.0, 2.0, 7.0], [2, 0, 1]), rows=[0, 1]),
        case("an Index", y=pd.Series([0.5, 3, -1], list("abc")), rows=Code("pd.Index(['c', 'a'])")),
        case(large("150 rows"), y=Code("pd.Series(range(150))"), rows=Code("y.index")),
        case(
            "two targets, each repeated many times", y=pd.Series([0, 3] * 22), rows=Code("y.index")
        ),
    ],
    hidden=random_rows,
    worked=worked.neg_mse,
    mistakes=[
        Mistake(
            "sign",
            "Higher has to mean better, so the score is the error with a minus in front.",
            {"0.0 - float": "float"},
        ),
        *Mistake.forms(
            "sample variance",
            "Divide by the number of rows, not by one less (which is what pandas' `var` does).",
            {VARIANCE: "np.var(values, ddof=1)"},
            {VARIANCE: "np.var(values, ddof=1) if len(values) > 1 else 0"},
        ),
        Mistake(
            "rows ignored", "Score only the labels in `rows`, not all of `y`.", {".loc[rows]": ""}
        ),
        *Mistake.forms(
            "labels taken as positions",
            "`rows` holds labels, so look them up with `loc`, not by position.",
            {"y.loc[": "y.iloc["},
            {"y.loc[rows].to_numpy(dtype=float)": "y.to_numpy()[rows]"},
        ),
        Mistake(
            "mean of all the rows",
            "Measure the errors from the mean of these rows, not from the mean of all of `y`.",
            {VARIANCE: "np.mean((values - y.mean()) ** 2)"},
        ),
        Mistake(
            "sum for mean",
            "That is the total of the squared errors, and you need their mean.",
            {VARIANCE: "np.var(values) * len(values)"},
        ),
        Mistake(
            "divided by all the rows",
            "Divide by the number of labels in `rows`, not by the length of `y`.",
            {VARIANCE: "np.var(values) * len(values) / len(y)"},
        ),
        Mistake(
            "deviation for variance",
            "That is the standard deviation; the variance is its square.",
            {"np.var(": "np.std("},
        ),
        Mistake(
            "squared too late",
            "Every score is 0. Is each error a target minus the mean, squared with `** 2` and "
            "added to the total before you divide?",
            {VARIANCE: "np.mean(values - values.mean()) ** 2"},
        ),
        *Mistake.forms(
            "not the squared error",
            "It is wrong even for two rows. Check each step: the mean of their targets, each "
            "target minus that mean, its square, and the mean of all the squares.",
            {VARIANCE: "np.mean(np.abs(values - values.mean()))"},
            {VARIANCE: "np.mean(values**2)"},
            {VARIANCE: "np.mean((values - np.median(values)) ** 2)"},
        ),
    ],
    symptoms={
        "sign": "got > 0 > expected",
        "sample variance": "len(rows) > 2 and same(got * (len(rows) - 1), expected * len(rows))",
        "sum for mean": "len(rows) > 2 and same(got, expected * len(rows))",
        "labels taken as positions": rule(
            "shuffled labels", passes=["two rows", "some of the rows"]
        ),
        "not the squared error": "about == 'two rows' and got < 0",
    },
    hints=(
        "There are two steps: pick the targets of these rows, then score them.",
        "`loc` picks from a Series by label, and takes a whole list of labels at once.",
        "Take the variance of what you picked, with NumPy's `var` and not pandas', and negate it.",
    ),
)


def column(dtype: str, values: list) -> Case:
    return case(f"a column of dtype {dtype}", s=Code(f"pd.Series({values}, dtype={dtype!r})"))


def random_columns(rng: Rng) -> Iterator[Case]:
    for dtype in "int16", "category", "Float64", "object", "uint64", "string", "float32":
        yield column(dtype, rng.randint(9, size=3).tolist())
    yield case("a NumPy number", s=Code(f"np.float32({rng.randint(9)})"))


NUMERIC = "pd.api.types.is_numeric_dtype(dtype)"
NOT_BOOL = " and not pd.api.types.is_bool_dtype(dtype)"
data_type = Exercise(
    "data_type",
    call="data_type(s)",
    public=[
        *(case("a single value", s=value) for value in (19, -2.5, "oak", "7", True, 0, False)),
        *(case("a NumPy value", s=Code(f"np.{v}")) for v in ("int64(3)", "uint8(3)", "float32(2)")),
        case("a NumPy bool", s=Code("np.True_")),
        *(column(dtype, [7, 42]) for dtype in ("float64", "int64", "uint8", "category", "object")),
        column("int32", [0, 1]),
        column("float32", []),
        column("string", ["7", "42"]),
        column("str", ["oak", "elm"]),
        column("bool", [True, False]),
        column("boolean", [True, None]),
        column("Int64", [None, 4]),
    ],
    hidden=random_columns,
    rules_out=("sklearn", "treecourse.trees.validation"),
    mistakes=[
        *Mistake.forms(
            "booleans taken for numbers",
            "It calls booleans numeric. Python and pandas count `True` and `False` as numbers, but "
            "here they are categories.",
            {NOT_BOOL: ""},
            {NOT_BOOL: NOT_BOOL + " or s is True"},
            {NOT_BOOL: " and not isinstance(s, bool | np.bool_)"},
            {NOT_BOOL: " and not isinstance(s, bool)"},
        ),
        *Mistake.forms(
            "some numbers missed",
            "It calls this column of numbers categorical. Every dtype of integers or floats is "
            "numeric, of any width, and nullable too. Which of your tests turns it away?",
            {NUMERIC: 'dtype in ("int64", "float64")'},
            {NUMERIC: 'dtype.kind in "if"'},
            {NUMERIC: "isinstance(dtype, np.dtype) and np.issubdtype(dtype, np.number)"},
        ),
        Mistake(
            "columns only",
            "`s` may be a single value, and a plain Python value has no dtype.",
            {"pd.Series(s).dtype": "s.dtype"},
            says="no attribute 'dtype'",
        ),
        *Mistake.forms(
            "values for dtype",
            "A column of dtype `category` or `object` is categorical, even if its values look "
            "like numbers. Go by the dtype alone.",
            {"pd.Series(s).dtype": "pd.Series(pd.Series(s).iloc[0]).dtype"},
            {NUMERIC + NOT_BOOL: "pd.to_numeric(pd.Series(s).dropna(), 'coerce').notna().all()"},
        ),
        *Mistake.forms(
            "only object is categorical",
            "It calls this numeric. Text, `category` and `bool` are categorical, like `object`.",
            {NUMERIC: "dtype != object"},
            {NUMERIC + NOT_BOOL: "dtype != object"},
            {NUMERIC: f"dtype != object if isinstance(s, pd.Series) else {NUMERIC}"},
        ),
        Mistake(
            "NumPy's test on a pandas dtype",
            "NumPy does not know pandas' own dtypes; the tests in `pd.api.types` know them all.",
            {NUMERIC: "np.issubdtype(dtype, np.number)"},
            says="Cannot interpret",
        ),
        Mistake(
            "NumPy values missed",
            "A single NumPy number of any width is numeric, though it is no `int` or `float`.",
            {NOT_BOOL: NOT_BOOL + " and not isinstance(s, np.generic)"},
        ),
        Mistake(
            "few values taken for categories",
            "Go by the dtype alone: a column of numbers is numeric, however few distinct values "
            "it has.",
            {"and not pd.api": "and (np.isscalar(s) or s.nunique() > 5) and not pd.api"},
            mentions=("nunique",),
        ),
        Mistake(
            "single values missed",
            "A single Python integer or float is numeric too, also if it is 0 or negative.",
            {"if pd.api": "if isinstance(s, pd.Series) and pd.api"},
        ),
        Mistake(
            "another word",
            'Return exactly "numeric" or "categorical", in small letters.',
            {'return "numeric"': 'return "numerical"'},
        ),
        Mistake(
            "text taken for a number",
            "It calls text numeric. Text is categorical, even if it is made of digits.",
            {NUMERIC: f"({NUMERIC} or str(s).isdigit())"},
        ),
    ],
    symptoms={
        "another word": "isinstance(got, str) and got not in ['numeric', 'categorical']",
        "text taken for a number": "got == 'numeric' and isinstance(s, str)",
        "booleans taken for numbers": (
            "got == 'numeric' and 'bool' in str(getattr(s, 'dtype', type(s))) and (s is True or "
            "'a column of dtype object' in passed)"
        ),
        "values for dtype": (
            "got == 'numeric' and s.dtype in ['category', 'object'] and 'a column of dtype str' "
            "in passed"
        ),
        "only object is categorical": "got == 'numeric' and 'a column of dtype object' in passed",
        "few values taken for categories": (
            "got == 'categorical' and s.ndim and code & {'unique', 'nunique'}"
        ),
        "columns only": '"no attribute \'dtype" in error and np.isscalar(s)',
        "some numbers missed": "got == 'categorical' and about.startswith('a column')",
        "single values missed": "got == 'categorical' and about == 'a single value'",
        "NumPy values missed": "got == 'categorical' and about == 'a NumPy value'",
    },
    proven=[
        "booleans taken for numbers",
        "text taken for a number",
        "few values taken for categories",
    ],
    hints=(
        "`pd.Series` accepts a single value as well as a column, so one test can serve for both.",
        "`pd.api.types` has functions that say what kind of thing a dtype is.",
        "Its test for a numeric dtype also says yes to booleans, so rule those out with another.",
    ),
)


STUMP = cut("a", 2, leaf(0), leaf(1, 2))
ZERO = cut("a", 0, leaf(0), leaf(1, 2))
NUMBERED = STUMP | {"split": 0}
WOODS = ask("c", {"Red elm": leaf(0), "elm": leaf(1, 2), "ash tree": leaf(3)})
ROUTES = ask("bus", {7: leaf(0), 2.5: leaf(1, 2)})
LEQ = ask("c", {"greater": leaf(0), "leq": leaf(1, 2)})
DEEP = cut("a", 2.5, ask("c", {"oak": leaf(0), "elm": leaf(1, 2), "ash": leaf()}), leaf(3))
STAIRS = Code("staircase(12)")
IN_AN_INDEX = {"examples": Code("pd.Index([1, 2])")}


def route(about: str, tree: Tree | Code, x: Any, agg_func: str = "sorted") -> Case:
    return case(about, tree=tree, x=x, agg_func=Code(agg_func))


def random_routes(rng: Rng) -> Iterator[Case]:
    for _ in range(8):
        x = {"a": rng.randint(-2, 3) / 2, "b": rng.randint(-2, 3) / 2, "c": "elm"}
        yield route("a deep tree", random_tree(rng, list(range(12))), pd.Series(x))


NO_ROWS = 'len(tree[key]["examples"]) == 0'
FALL_BACK = f"if key not in tree or {NO_ROWS}"
SIDES = ["a value below the threshold", "a value above the threshold"]
BY_THRESH = "A question is numeric exactly when its node has the key `thresh`"
predict = Exercise(
    "predict",
    call="predict(tree, x, agg_func)",
    public=[
        route("a single leaf", leaf(4, 7), {"a": 1}, "len"),
        route("a value below the threshold", STUMP, {"a": -3}),
        route("a value above the threshold", STUMP, {"a": 3}),
        route("a value at the threshold", STUMP, {"a": 2}),
        route("a NumPy integer", STUMP, {"a": Code("np.int64(3)")}),
        route("a threshold of 0", ZERO, {"a": 1}),
        route("an empty side", cut("a", 2, leaf(0, 1), leaf()), {"a": 3}, "len"),
        route("rows in an Index", STUMP | {"child_greater": IN_AN_INDEX}, {"a": 3}),
        route("a category", WOODS, {"c": "elm"}),
        route("a category with a capital and a space", WOODS, {"c": "Red elm"}),
        route("an unseen category", WOODS, {"c": "ash"}),
        route("a category that is a number", ROUTES, {"bus": 2.5}),
        route("a Series that has turned 7 into 7.0", ROUTES, pd.Series({"a": 0.5, "bus": 7})),
        route("a category called leq", LEQ, {"c": "leq"}),
        route("two questions", DEEP, pd.Series({"c": "elm", "a": 2.25})),
        route("an empty leaf", DEEP, {"a": 1, "c": "ash"}),
        route("an unseen category further down", DEEP, {"a": 1, "c": "fir"}, "max"),
        route("a column named 0", NUMBERED, {0: 3}),
        route("a value of 0, and a prediction of 0", STUMP, {"a": 0}, "max"),
        route("a value of 0 as a category", ask("bus", {0: leaf(0), 7: leaf(1, 2)}), {"bus": 0}),
        route("a value with many decimals", STUMP, {"a": 2.000000000001}),
        route("a prediction with many decimals", leaf(0, 1, 3), {"a": 1}, "np.mean"),
        route("one column asked twice", cut("a", 5, STUMP, leaf(3)), {"a": 3}),
        route(large("104 levels"), Code("staircase(104)"), {"a": 1}),
    ],
    hidden=random_routes,
    worked=worked.dictionary_path,
    edges=["< for <=", "threshold of 0", "empty leaf"],
    mistakes=[
        Mistake(
            "< for <=", "A value equal to `thresh` goes to `child_leq`.", {"value <= ": "value < "}
        ),
        Mistake(
            "sides swapped",
            "The sides are swapped: values up to `thresh` go to `child_leq`.",
            {"value <= ": "value > "},
        ),
        Mistake(
            "only one level descended",
            "A child may ask a question of its own: keep going until you reach a leaf.",
            {"predict(tree[key], x, agg_func)": 'agg_func(tree[key]["examples"])'},
        ),
        Mistake(
            "unseen category",
            "A category may have no child; the node that asked then answers from its own rows.",
            {"key not in tree or ": ""},
            says="child_ash",
        ),
        Mistake(
            "empty leaf",
            "A child with no rows has no answer; the node that asked then answers from its own.",
            {FALL_BACK: "if key not in tree"},
        ),
        *Mistake.forms(
            "kind of question misread",
            f"{BY_THRESH}, whatever the value or the children's names.",
            {'if "thresh" in tree': 'if "child_leq" in tree'},
            {'if "thresh" in tree': 'if data_type(value) == "numeric"'},
        ),
        Mistake(
            "threshold of 0",
            "A threshold of 0 is a threshold too. Does a test such as `if thresh` take it for "
            "none?",
            {'if "thresh" in tree': 'if tree.get("thresh")'},
        ),
        *Mistake.forms(
            "key made by hand",
            "A category need not be text, and 7.0 is the category 7. Give `child_key` the value "
            "just as it is in `x`.",
            {"= child_key(value)": '= "child_" + value'},
            {"= child_key(value)": '= f"child_{value}"'},
        ),
        Mistake(
            "agg_func ignored",
            "It returns the rows themselves; pass them to `agg_func` to get the answer.",
            {'agg_func(tree["examples"])': 'tree["examples"]'},
        ),
        Mistake(
            "Index taken for a list",
            "`examples` may be an Index, so test whether it is empty by its length.",
            {NO_ROWS: 'tree[key]["examples"] == []'},
            says="Lengths must match",
        ),
        Mistake(
            "category taken for a leaf",
            "It stops at a categorical question. Is only a node with no `split` taken for a leaf, "
            "and is the child's key made from the value in `x`?",
            {'"split" not in': '"thresh" not in'},
        ),
        Mistake(
            "node for its rows",
            "`agg_func` takes a node's `examples`, not the node itself.",
            {'agg_func(tree["examples"])': "agg_func(tree)"},
        ),
        Mistake(
            "mean_target for agg_func",
            "Answer with the `agg_func` that is passed in; it is not always `mean_target`.",
            {'agg_func(tree["examples"])': 'mean_target(tree["examples"])'},
        ),
        Mistake(
            "root's rows",
            "It answers from the root's rows. Does it move down, and use the last node it reaches?",
            {"predict(tree[key], x, agg_func)": 'agg_func(tree["examples"])'},
        ),
    ],
    symptoms={
        "< for <=": rule("a value at the threshold", passes=SIDES),
        "kind of question misread": (
            "error.startswith(\"KeyError: 'thresh'\") and 'a single leaf' in passed or "
            + rule("a category called leq", passes=["a category", *SIDES])
        ),
        "unseen category": rule(
            ["an unseen category", "an unseen category further down"],
            passes=["a category", "two questions", *SIDES],
        ),
        "empty leaf": rule(["an empty side", "an empty leaf"], passes=["two questions", *SIDES]),
        "threshold of 0": rule("a threshold of 0", passes=SIDES),
        "key made by hand": rule(
            ["a category with a capital and a space", "a Series that has turned 7 into 7.0"],
            passes=["a category"],
        )
        + " and 'child_key' not in code",
    },
    hints=(
        "Deal with one node. If it has no `split`, it is a leaf and you can answer at once.",
        "Otherwise work out the next child's key: one way if there is a `thresh`, another if not.",
        "If that key is absent or its child has no rows, answer from this node. Otherwise the "
        "answer is whatever the child predicts.",
    ),
)


# The score of `neg_mse`. It avoids `loc`, which would take a third of the time of a check.
VARIANCE_SCORE = "lambda rows: -np.var([y[row] for row in rows], ddof=0)"
OWN_SCORE = "partial(neg_mse, y)"


def grow(about: str, X: Any, y: list, criteria: str = VARIANCE_SCORE, **rules: int) -> Case:
    X, settings = pd.DataFrame(X), "".join(f", {name}={value}" for name, value in rules.items())
    given: dict[str, Any] = {"X": X, "y": pd.Series(y, X.index), "criteria": Code(criteria)}
    return case(about, f"fit(X, y, criteria{settings})", **given)


def random_tables(rng: Rng) -> Iterator[Case]:
    for n, fewest, deepest in (6, 3, 9), (4, 1, 2):
        X = samples.frame(rng, n, "ab", levels=4).assign(c=rng.choice(["ash", "elm", "oak"], n))
        y = list(samples.numbers(rng, n))
        yield grow("numbers and categories", X, y, max_depth=deepest, min_examples=fewest)


FOUR, FIVE = {"a": [1, 2, 3, 4]}, {"a": [1, 2, 3, 4, 5]}
RECURSE = "criteria, depth + 1, max_depth, min_examples)"
BUS = Code("pd.Categorical([7, 7, 7, 2.5], categories=[7, 9, 2.5])")
WORDS = {"e": ["oak", "oak", "elm"]}
OTHER_SPLIT = "(got['split'] != expected['split'] or got['thresh'] != expected['thresh'])"
BEST = "= -np.inf, {}"
# In these two, one kind of column wins narrowly, so that a wrong quality is not taken for a tie.
CATEGORIES_WIN = "numbers as categories, one of them unused, and booleans"
NUMBERS_WIN = "shuffled labels, and the best column last"
UNTIED = ["one good cut", "a root far down", "three categories", CATEGORIES_WIN, NUMBERS_WIN]
fit = Exercise(
    "fit",
    call="fit(X, y, criteria)",
    view="graded(result)",
    public=[
        grow("two rows", {"a": [1, 2]}, [0, 5]),
        grow("a root at max_depth", {"a": [1, 2, 3]}, [0, 0, 5], depth=1, max_depth=1),
        grow("one good cut", {"a": [3, 1, 2]}, [5, 0, 1], OWN_SCORE),
        grow("constant columns", {"a": [1, 1, 1], "c": ["oak"] * 3}, [0, 1, 5], "len", max_depth=1),
        grow("three categories", {"c": ["Oak", "leq", "ash"]}, [0, 1, 5]),
        grow("a split that gains nothing", {"a": [1, 1, 2, 2]}, [0, 4, 0, 4]),
        grow("children of different sizes", FIVE, [0, 0, 0, 2, 4], depth=1, max_depth=2),
        grow("a question in each child", FOUR, [0, 1, 8, 9], max_depth=2, min_examples=1),
        grow(
            "the same categories asked about in each child",
            {"a": [*"ppqq"], "b": [*"uvuv"]},
            [0, 1, 10, 11],
            min_examples=1,
        ),
        grow("a limit on the rows", FIVE, [0, 1, 3, 20, 99], min_examples=3),
        grow("thresholds that tie but for rounding", {"a": [1, 2, 3]}, [0.3, 0.2, 0.1]),
        grow("tiny targets", {"a": [0.12341, 0.12342, 0.12343]}, [0, 1e-7, 5e-7]),
        grow("a root far down", {"a": [1, 2, 3], "k": 1}, [5, 0, 0], depth=100),
        *(
            grow("many columns that tie", dict.fromkeys(names, [1, 1, 2]) | WORDS, [0, 1, 5])
            for names in ("abcde", "edcba")
        ),
        grow(
            "a criterion that forbids single rows",
            FOUR,
            [0, 1, 3, 20],
            "lambda rows: len(rows) if len(rows) > 1 else -np.inf",
            min_examples=1,
        ),
        case(
            CATEGORIES_WIN,
            "fit(X, y, criteria, depth=1, max_depth=3, min_examples=1)",
            X=made("pd.DataFrame", {"bus": BUS, "b": [True, True, False, True], "a": [1, 2, 1, 1]}),
            y=pd.Series([0, 9, 10, 50]),
            criteria=Code(VARIANCE_SCORE),
        ),
        grow(
            NUMBERS_WIN,
            pd.DataFrame({"c": "oak", "k": 1, "a": [*"pqqr"], "b": [0, 1.5, 0, 0]}, [2, 0, 7, 1]),
            [8, 10, 0, 0],
            max_depth=1,
        ),
        grow("a column named 0, and a threshold of 0", {0: [-1, 0, 1]}, [0, 0, 5], OWN_SCORE),
        grow("a max_depth of 0", {"a": [1, 2, 3]}, [0, 0, 5], max_depth=0),
        grow("equal targets", {"a": [8, 1, 9]}, [4, 4, 4]),
        grow(
            large("13 values, huge targets"), {"a": range(13)}, [3e12, *[0] * 11, 9e12], max_depth=1
        ),
    ],
    hidden=random_tables,
    worked=worked.root_candidates,
    edges=["tie rule", "rounding decides a tie", "a margin of its own", "constant columns"],
    mistakes=[
        Mistake(
            "lowest quality wins",
            "It takes the split of lowest quality. Check your signs, and which way you compare.",
            {"quality = sum(": "quality = -sum("},
        ),
        *Mistake.forms(
            "unweighted children",
            "Each child's score counts in proportion to its share of the node's rows.",
            {"mask.mean() * ": ""},
            {"mask.mean() * ": "1 / len(masks) * "},
        ),
        *Mistake.forms(
            "best starts too high",
            "It takes no split where all qualities are low. A quality can be any negative number, "
            "so the best so far has to start below them all.",
            {BEST: "= 0, {}"},
            {BEST: "= -1, {}"},
            {BEST: "= -1e9, {}"},
        ),
        *Mistake.forms(
            "split with no gain refused",
            "This `fit` takes the best split even if it gains nothing, or all targets are equal.",
            {BEST: "= criteria(X.index), {}"},
            {"if not children:": "if not children or beats(criteria(X.index), best):"},
        ),
        Mistake(
            "midpoints",
            "`thresh` has to be a value from the column `split`, never a midpoint or a mean.",
            {'"thresh": thresh}': '"thresh": (thresh + values[values > thresh].min()) / 2}'},
        ),
        Mistake(
            "a side left empty",
            "A column's largest value is no candidate, since nothing would be greater than it.",
            {"np.unique(values)[:-1]": "np.unique(values)"},
        ),
        Mistake(
            "one category split",
            "A column with one category among the node's rows parts nothing: it is no candidate.",
            {"len(set(keys)) > 1": "True"},
        ),
        Mistake(
            "min_examples off by one",
            "It splits a node of exactly `min_examples` rows. That is a leaf, at any depth.",
            {"len(X) <= min_examples": "len(X) < min_examples"},
        ),
        *Mistake.forms(
            "depth miscounted",
            "A node is a leaf at `max_depth`, which has no limit by default. Each child is one "
            "deeper than its parent.",
            {"depth >= max_depth": "depth > max_depth"},
            {"depth + 1,": "depth,"},
            {"depth + 1, max_depth,": "depth + 1, max_depth - 1,"},
            {"max_depth=np.inf": "max_depth=10"},
        ),
        *Mistake.forms(
            "settings not passed on",
            "The call for each child needs `max_depth` and `min_examples` too.",
            {RECURSE: "criteria, depth + 1)"},
            {RECURSE: "criteria, depth + 1, max_depth)"},
        ),
        Mistake(
            "numeric column dropped",
            "Drop a column only after a categorical split: a number may be worth cutting again.",
            {'X if "thresh" in node else ': ""},
        ),
        *Mistake.forms(
            "tie rule",
            "Of tied splits the first column wins, then the lowest threshold. Do you try them in "
            "that order, and replace the best only with one that beats it?",
            {"beats(quality, best)": "quality > -np.inf and not beats(best, quality)"},
            {"in X.columns:": "in sorted(X.columns):"},
            {"np.unique(values)[:-1]": "pd.unique(values[values < values.max()])"},
        ),
        Mistake(
            "rounding decides a tie",
            "Two of these qualities differ only by rounding: compare them with `beats`, not `>`.",
            {"beats(quality, best)": "quality > best"},
        ),
        Mistake(
            "a margin of its own",
            "A fixed margin, or rounding, makes all tiny qualities tie: compare them with `beats`.",
            {"beats(quality, best)": "quality > best + 1e-12"},
        ),
        Mistake(
            "criteria ignored",
            "Score rows with the `criteria` that is passed in; it is not always `neg_mse`.",
            {"criteria(X.index[mask])": "neg_mse(y, X.index[mask])"},
        ),
        Mistake(
            "forbidden split taken",
            "A split whose quality is `-np.inf` is never taken, even if it is the only one.",
            {"beats(quality, best)": "not children or beats(quality, best)"},
        ),
        POSITIONS,
        Mistake(
            "never splits",
            "It returns a leaf for every table. Check the stopping rules, that the new quality "
            "comes first in `beats`, and that the winner reaches the node that you return.",
            {"beats(quality, best)": "beats(best, quality)"},
        ),
        Mistake(
            "best not updated",
            "The last candidate wins, whatever its quality. Is a split stored only if it beats the "
            "best so far, and is its quality stored with it?",
            {"best, winner, children = quality,": "winner, children ="},
        ),
        Mistake(
            "threshold of 0",
            "The node has lost its `thresh` of 0. Does a test such as `if thresh` take it for "
            "none?",
            {
                "node.update(winner)": "node.update({k: v for k, v in winner.items() if v})",
                'X if "thresh" in node': 'X if "thresh" in winner',
            },
        ),
        *Mistake.forms(
            "wrong children for categories",
            "A column that `data_type` calls categorical gets no `thresh`, and one child for each "
            "category among the node's rows, under the key that `child_key` makes.",
            {"[child_key(value) for": '[f"child_{value}" for'},
            {'data_type(X[name]) == "numeric"': "pd.api.types.is_numeric_dtype(X[name])"},
        ),
        Mistake(
            "y given to criteria",
            "`criteria` knows the targets already, and takes the row labels alone.",
            {"criteria(X.index[mask])": "criteria(y, X.index[mask])"},
            says="positional arguments",
        ),
        Mistake(
            "table given to criteria",
            "`criteria` takes the labels of the rows, not the table or a mask.",
            {"criteria(X.index[mask])": "criteria(X[mask])"},
            says="multidimensional key",
        ),
        Mistake(
            *KEY_SET_TO_NONE, {"node.update(winner)": 'node.update({"thresh": None} | winner)'}
        ),
        Mistake(
            "quality of 0 taken for none",
            "A split of quality 0 is replaced by a worse one. Does a test such as `not best` take "
            "0 for no split yet?",
            {"beats(quality, best)": "not best or beats(quality, best)"},
        ),
        Mistake(
            "no candidate",
            "It fails where no column can be split. A largest value or a single category is no "
            "candidate, and a node with no candidate is a leaf.",
            {"if not children:": "if False:"},
        ),
        Mistake(
            "children do not match the question",
            "`child_leq` has to hold the labels of exactly the rows whose value is at most "
            "`thresh`, in the column `split`.",
            {"values <= thresh": "values > thresh ", "values > thresh}": "values <= thresh}"},
        ),
        Mistake(
            "children not grown",
            "The root's children are never split. Is each a tree from `fit`, just one level deeper "
            "and with the same settings?",
            {"depth + 1,": "max_depth,"},
        ),
        *Mistake.forms(
            "best split missed",
            "It misses the split of highest quality. Compare your qualities with those in the "
            "steps. Is each child weighted by its rows? Is every candidate scored in full, and "
            "compared with the best of all columns? Is the winner's own threshold kept?",
            {"for name in X.columns:": "for name in X.columns[:1]:"},
            {"np.unique(values)[:-1]": "np.unique(values)[:-1][:10]"},
        ),
        Mistake(
            "leaf too early",
            "It returns a leaf where a split is due. Check the two stopping rules, that every "
            "column gives candidates, and your test for no winner. A child may have a single row.",
            {"len(set(keys)) > 1": "False"},
        ),
    ],
    symptoms={
        "positions for labels": (
            "got['examples'] == list(range(len(X))) != sorted(X.index) or 'reset_index' in code "
            "and got['child_greater']['examples'] == [0] != expected['child_greater']['examples']"
        ),
        "key set to None": "None in [result.get(key, 0) for key in ('split', 'thresh')]",
        "min_examples off by one": "about == 'two rows' and 'split' in got",
        "depth miscounted": "about == 'a root at max_depth' and 'split' in got",
        "midpoints": "got['thresh'] % 1 and got['thresh'] not in list(X[got['split']])",
        "children do not match the question": (
            "sorted(X.index[X[got['split']] <= got['thresh']]) != got['child_leq']['examples']"
        ),
        "no candidate": "about == 'constant columns' and error and 'one good cut' in passed",
        "split with no gain refused": rule(
            ["a split that gains nothing", "equal targets"],
            passes=["one good cut", "a root far down"],
        )
        + " and len(got) == 1",
        "threshold of 0": "expected['thresh'] == 0 and 'child_leq' in got and 'thresh' not in got",
        "leaf too early": "about in ['one good cut', 'three categories'] and len(got) == 1",
        "wrong children for categories": (
            "got['split'] == expected['split'] and 'thresh' not in expected and got.keys() != "
            "expected.keys()"
        ),
        "tie rule": (
            "about in ['many columns that tie', 'equal targets'] and got['split'] in X and "
            f"{OTHER_SPLIT} and passed >= set({UNTIED})"
        ),
        "rounding decides a tie": rule("thresholds that tie but for rounding", passes=UNTIED)
        + " and got['thresh'] == 2 and 'equal targets' in passed and 'beats' not in code",
        "best split missed": (
            "about.startswith(('one good', 'shuffled', 'children', 'a large')) and "
            f"got['split'] in X and {OTHER_SPLIT}"
        ),
    },
    proven=["midpoints"],
    hints=(
        "There are four steps: stop if a rule says so, list the candidates, pick the best, and "
        "call `fit` for each child.",
        "Let a candidate be a question plus a dictionary from each child's key to its rows. Then "
        "both kinds of column are scored, and turned into children, by the same code.",
        "Start the best quality at minus infinity, and go through the columns in order and the "
        "thresholds upwards. If nothing beat it, return the leaf. Otherwise give each child its "
        "part of the table, one more depth and the same settings.",
    ),
)


def random_trees(rng: Rng) -> Iterator[Case]:
    for n in 7, 12, 16:
        yield case("a deep tree", tree=random_tree(rng, list(range(n))))


ELSE = 'print(f"{indent}else:")'
print_tree = Exercise(
    "print_tree",
    call="print_tree(tree)",
    view="listing(printed)",
    public=[
        case("a single leaf", tree=leaf(4, 7)),
        case("a leaf of one row", tree=leaf(4)),
        case("a numeric question", tree=STUMP),
        case("a threshold of 0", tree=ZERO),
        case("three categories", tree=WOODS),
        case("a category called leq", tree=LEQ),
        case("underscores", tree=ask("c", {"red_oak": leaf(0), "child_elm": leaf(1)})),
        case("two questions and an empty leaf", tree=DEEP),
        case("a question on the right", tree=cut("b", -1.125, leaf(3), STUMP)),
        case("a column named 0", tree=NUMBERED),
        case("a threshold with many decimals", tree=cut("a", 1234.5678912, leaf(0), leaf(1, 2))),
        case("keys in another order", tree=dict(reversed(cut("a", 2, leaf(0), leaf()).items()))),
        case("rows in an Index", tree=STUMP | {"child_greater": IN_AN_INDEX}),
        case("categories before the other keys", tree=dict(reversed(LEQ.items()))),
        case(large("12 levels"), tree=STAIRS),
    ],
    hidden=random_trees,
    mistakes=[
        *Mistake.forms(
            "indent does not grow",
            "The lines do not move further in at each level. Does each child get a longer indent "
            "than its parent, and does every `print` use it?",
            {'indent + "    "': "indent"},
            {'indent + "    "': '"    "'},
        ),
        *Mistake.forms(
            "wrong indent",
            "The words are right, but an indent is not. An `else:` lines up with its own `if`, "
            "and what belongs under either is one level further in.",
            {"{indent}else:": "else:"},
            {'otherwise, indent + "    "': 'otherwise, indent + "    " * ("thresh" in node)'},
        ),
        Mistake(
            "if for elif",
            "Only the first category gets `if`; the later ones get `elif`.",
            {"'elif' if position else 'if'": "'if'"},
        ),
        Mistake(
            "no else for categories",
            "A categorical question ends with an `else:` for unseen categories.",
            {ELSE: f'if "thresh" not in node: return\n        {ELSE}'},
        ),
        *Mistake.forms(
            "kind of question misread",
            f"{BY_THRESH}, even one of 0, and whatever its children are called.",
            {'if "thresh" in node': 'if "child_leq" in node'},
            {'if "thresh" in node': 'if node.get("thresh")'},
        ),
        *Mistake.forms(
            "category cut wrongly",
            "A category is all that follows the first `child_` of its key, exactly as it is there.",
            {"k.removeprefix('child_')": "k"},
            {"k.removeprefix('child_')": "k.split('_')[1]"},
            {"k.removeprefix('child_')": "k.lstrip('child_')"},
            {"k.removeprefix('child_')": "k.replace('child_', '')"},
        ),
        Mistake(
            "nothing printed",
            "Nothing was printed. Do you use `print`, and is your helper, if you have one, called?",
            {'show(tree, "")': "pass"},
        ),
        Mistake(
            "threshold rounded",
            "Print the threshold as it is: a rounded one asks another question.",
            {"{node['thresh']}": "{node['thresh']:.2f}"},
        ),
        Mistake(
            "call printed",
            "The call for a child prints its own lines, so do not print the `None` it returns.",
            {'show(child, indent + "    ")': 'print(show(child, indent + "    "))'},
        ),
        Mistake(
            "categories sorted",
            "Print the categories in the order that they have in the dictionary.",
            {"for key in node if": "for key in sorted(node) if"},
        ),
        *Mistake.forms(
            "line in another form",
            "A leaf's line holds the number of its `examples`, the word `rows`, and nothing more.",
            {"{indent}{n} ": "{indent}leaf: {n} "},
            {" {'row' if n == 1 else 'rows'}": ""},
        ),
        Mistake(
            "question in another form",
            "A numeric question's line is `if`, the column, `<=`, the threshold and a colon.",
            {"} <= {": "} < {"},
        ),
        Mistake(
            "sides swapped",
            "`child_leq` belongs under the `if`, and `child_greater` under the `else:`.",
            {
                'node["child_leq"])': 'node["child_greater"])',
                '= node["child_greater"]': '= node["child_leq"]',
            },
        ),
        Mistake(
            "wrong count for unseen categories",
            "Under a categorical `else:` stands `<count> rows`, for the node that asked.",
            {'{"examples": node["examples"]}': '{"examples": []}'},
        ),
        Mistake(
            "empty leaf left out",
            "A child with no rows is printed too, as `0 rows`.",
            {'("child_")]': '("child_") and node[key]["examples"]]'},
        ),
        *Mistake.forms(
            "children found by position",
            "The keys of a node can be in any order, so find its children by their names.",
            {'key for key in node if key.startswith("child_")': "*list(node)[2:]"},
            {
                'node["child_leq"]': 'next(node[key] for key in node if "child_" in key)',
                '= node["child_greater"]': '= [node[key] for key in node if "child_" in key][1]',
            },
        ),
    ],
    symptoms={
        "line in another form": "about == 'a single leaf' and got.count(chr(10)) == 1",
        "question in another form": (
            "about == 'a numeric question' and got.splitlines()[1:] == expected.splitlines()[1:]"
        ),
        "if for elif": (
            "'elif' in expected and 'elif' not in got and got.count('==') == expected.count('==')"
        ),
        "no else for categories": (
            "about == 'three categories' and 'elif' in got and 'else' not in got"
        ),
        "wrong count for unseen categories": (
            "about == 'three categories' and got.startswith(expected[:-7])"
        ),
        "category cut wrongly": (
            "about == 'three categories' and got.startswith('if c == ') and got.splitlines()[1::2] "
            "== expected.splitlines()[1::2] and got.count(':') == 4"
        ),
        "indent does not grow": (
            "got.split() == expected.split() and 8 * ' ' in expected and 8 * ' ' not in got"
        ),
        "wrong indent": "got.replace('    ', '') == expected.replace('    ', '')",
    },
    hints=(
        "Write a function that prints one node at a given indent, and calls itself for each child.",
        "It has three cases: a leaf, a node with `thresh`, and a node without.",
        "A categorical node's children are its keys that start with `child_`. Print a heading for "
        "each, then that child one indent deeper. Finish with `else:` and the node's own count.",
    ),
)
