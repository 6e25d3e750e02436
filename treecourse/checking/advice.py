"""What to say about the mistakes that any exercise can have."""

from treecourse.checking.relations import RELATIONS

# Label and advice.
ANYWHERE = RELATIONS | {
    "not defined": "Nothing is called {name} yet. Run its cell, and fix any error that it shows.",
    "borrowed answer": "It calls {detail}, which is ruled out here. Compute the result yourself.",
    "copied answer": (
        "It runs a copy of {detail}. Given code earns no marks, under any name: write your own."
    ),
    "endless loop": "It did not finish. Does each loop get closer to its end on every pass?",
    "stub left in": "A call still reaches `raise NotImplementedError()`. Delete that line.",
    "print for return": "It prints but returns nothing. Use `return` to hand the result back.",
    "generator for a list": (
        "It gives a generator, as `yield`, `map` and `zip` do, and that can be read only once. "
        "Collect the items, and return them in the form that the docstring asks for."
    ),
    "returns None": "It returns `None` on this input, and the docstring asks for another result.",
    "many numbers for one": "It gives several numbers where one is wanted. Is a last step missing?",
    "one number for many": "It gives one number where several are wanted. Return them all.",
    "wrong type": "Check what it returns: {detail}.",
    "parts swapped": "The parts of the result are in the wrong order: {detail}.",
    "small constant added": (
        "The result is close, but not exact, and the code has the small number {detail}. Adding "
        "it, or clipping by it, changes every result. Treat the special case by itself."
    ),
    "rounded on the way": "It rounds its numbers. Keep all their digits, in every step.",
    "wrong number of parts": "The number of parts in the result is {detail}. See the docstring.",
    "wrong form": (
        "The result is not in the form that the docstring asks for. Compare what it returns with "
        "that: the number of parts, their order and their types."
    ),
    "result cannot be read": (
        "The check cannot read this result in the way that the docstring describes. Compare the "
        "two: the number of parts, their order and types, and what each value stands for."
    ),
    "too few digits": (
        "The result is close, but not exact, and the code uses {detail}, which keeps few digits. "
        "Use `float`."
    ),
    "tie rule": "It is wrong only where there is a tie. The docstring says how a tie is decided.",
    "value at the threshold": (
        "It is wrong only where a value equals the threshold. The docstring says on which side "
        "that value belongs: compare `<` with `<=`."
    ),
    "index labels and positions": (
        "It is wrong only where the index is not 0, 1, 2 and so on. `loc`, and plain brackets on "
        "a Series, go by label. `iloc` and arrays go by position."
    ),
    "labels taken for numbers": "It is wrong only where the labels are words. They can be text.",
    "wrong only with a 0": (
        "It is wrong only where a value, a limit or a column's name is 0. Look for a test that "
        "excludes 0, such as `if x`, `x or y` or `x > 0`, or for a name that is used as text."
    ),
    "wrong only with many decimals": (
        "It is wrong only where a number has many decimals. Every digit counts here: look for a "
        "step that rounds a number, or takes two close numbers as equal."
    ),
    "wrong only on a large input": (
        "It is right on the small inputs, and wrong on this large one. The docstring sets no "
        "limit on the size, so all of the input counts."
    ),
    "wrong shape": "The result has the shape {detail}. What does each row and column stand for?",
    "return inside the loop": (
        "One of its `for` loops can never reach a second pass. Is a `return` indented too far?"
    ),
    "result not kept": (
        "One of its lines works out a value and does not keep it. Look for `-` in place of `-=`, "
        "`==` in place of `=`, or a missing `return`."
    ),
    "wrong argument": (
        "The error arises inside {detail}, which cannot work with what it is given. Print the type "
        "and shape of each value that you pass to it, and compare them with its docstring."
    ),
    "error for a result": "It raises an error of its own, but this input has to give a result.",
    "argument not used": (
        "It never uses the value that is passed as {detail}. Does it use another value in its "
        "place, or assign to that name first? The docstring says what the argument is for."
    ),
    "special case left out": (
        "It works on other inputs, but stops with an error on this special one. The docstring "
        "says what to return here: test for this case before the line that fails."
    ),
    "not a number": (
        "It gives `nan` where a number is wanted. Find the first line that makes a `nan`, and "
        "compare the values that go into it with what the docstring asks for."
    ),
    "infinite result": (
        "It gives an infinity where a finite number is wanted. Find the first line that makes "
        "an infinity, and see how it reaches the result."
    ),
    "generator ignored": "All the randomness has to come from `rng`, not `np.random` or `random`.",
    "input changed": "It changes its input {detail}, which the caller still needs. Work on a copy.",
    "loop over the rows": "It runs Python code for each row. Let NumPy take all the rows at once.",
    "global for the argument": "It reads the notebook's {detail}. Should that be an argument?",
    "depends on chance": (
        "It draws random numbers of its own, and on this input they change the result. The same "
        "input has to give the same result every time. If it is given `rng`, draw only from that."
    ),
    "right on the first call only": (
        "Called twice on the same input, it gives two different results. It keeps something from "
        "earlier calls, in a default such as `found=[]` or in a variable outside the function."
    ),
    "fractions in an integer array": (
        "It is right for decimals and wrong for whole numbers. An array made by `full_like` or "
        "`zeros_like` has the type of its model and drops fractions: ask for `dtype=float`."
    ),
    "only the shown cases": (
        "It passes the small cases of the check, but not a larger one. Run `check` again, and "
        "compare your code with each sentence of the docstring. It has to work for every input."
    ),
    "unreadable result": "The check got no usable result from it.",
}


def general_advice(label: str, name: str, detail: str = "") -> str:
    return ANYWHERE[label].format(name=f"`{name}`", detail=detail)


def quoted(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)
