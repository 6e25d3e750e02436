"""Show a verdict, as HTML for light and dark themes and as plain text."""

import re
from html import escape
from pprint import pformat
from typing import Any

import pandas as pd

from treecourse.checking import errors, steps, wording
from treecourse.checking.advice import ANYWHERE, quoted
from treecourse.checking.differences import Difference, first_difference
from treecourse.checking.guard import BLANK, TooSlow
from treecourse.checking.judge import Verdict
from treecourse.checking.plain import rounded, same
from treecourse.checking.wording import Input
from treecourse.drawing import draw_tree, is_tree
from treecourse.theme import GREEN, GREY, RED

LOOKS = {
    "passed": ("✓", "passed", GREEN),
    "wrong": ("✗", "not right yet", RED),
    "blank": ("○", "not attempted", GREY),
    "waiting": ("…", "waits for an earlier answer", GREY),
}
MOST_LEAVES = 13  # of a tree among the inputs. A larger one has branches folded away
SCROLL = "max-height:15em;overflow:auto"
PRE = "margin:0;padding:0;background:none;color:inherit;white-space:pre-wrap"


def prose(text: str) -> str:
    """Escaped text in which `backticks` mark code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def box(colour: str, body: str, border: str = "solid") -> str:
    """A tinted panel. Its text keeps the page's colour, so it suits either theme."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left:5px {border} {colour};'
        f'background:{colour}1a;padding:8px 14px;line-height:1.5;overflow-x:auto">{body}</div>'
    )


def headline(verdict: Verdict) -> str:
    sign, words, _ = LOOKS[verdict.state]
    return f"{sign} {verdict.name}: {'partly right' if verdict.share else words}"


def advice(verdict: Verdict) -> str:
    if verdict.state == "wrong" and not verdict.advice:
        start = "Work this case by hand, then follow your code."
        if verdict.trace and verdict.trace["rows"]:
            start = "Open the steps below, and find the first value that you did not expect."
        if passes := "; with ".join(verdict.passes):
            start = f"It is right with {passes}. What is different in this case? {start}"
        return f"{start} `hint({verdict.name})` can help."
    return verdict.advice


def got_text(verdict: Verdict) -> str:
    if verdict.supplied:
        right = quoted(verdict.supplied).replace("`", "")
        return f"Something else. It is not shown, because\nit ran with the course's own {right}."
    if not (failure := verdict.failure):
        return value_text(verdict.got)
    kind = "NotImplementedError" if failure["kind"] == BLANK else failure["kind"]
    what = "Stopped: it ran too long" if kind == TooSlow.__name__ else kind
    message = f": {failure['message']}" if failure["message"] else ""
    lines = [what + message] + [f"in your line: {failure['line']}"] * bool(failure["line"])
    if verdict.trace and verdict.trace["values"]:
        lines += ["where", *(f"  {value}" for value in verdict.trace["values"])]
    return "\n".join(lines)


def tree_in(value: Any) -> Any:
    """The value if it is a tree, or else the first of its named parts that is one."""
    parts = [value, *value.values()] if isinstance(value, dict) else [value]
    return next(filter(is_tree, parts), None)


def difference(verdict: Verdict) -> Difference | None:
    return first_difference(tree_in(verdict.expected), tree_in(verdict.got))


def remark(verdict: Verdict) -> str:
    """What the error means, where the trees differ, or why a right result fails."""
    if verdict.failure:
        found = errors.explain(verdict.failure)
        # General advice on an error can contradict the advice for the exercise's own mistake.
        is_general = not verdict.mistake or verdict.mistake in ANYWHERE
        return found.sentence if found and is_general else ""
    if not verdict.supplied and same(verdict.expected, verdict.got):
        return "The result is right. The fault is in how your code gets it."
    return place.sentence if (place := difference(verdict)) else ""


def credit(verdict: Verdict) -> str:
    if not verdict.share:
        return ""
    return (
        "It is right on all ordinary inputs, and wrong only on a tie or an edge case, so it earns "
        f"{verdict.share * 100:g}% of its points."
    )


def value_text(value: Any) -> str:
    if is_tree(value):
        return draw_tree(value).text
    if tree_in(value):
        return "\n".join(f"{name}: {value_text(part)}" for name, part in value.items())
    text = value if isinstance(value, str) and "\n" in value else None
    text = text or pformat(rounded(value, 7), width=48, compact=True, sort_dicts=False)
    return text if len(text) <= 1500 else text[:1500] + " …"


def pre(text: str) -> str:
    return f'<pre style="{PRE}">{escape(text)}</pre>'


def value_html(value: Any, path: list[int] | None) -> str:
    """`path` leads to the node to mark, if the value is a tree or holds one."""
    if is_tree(value):
        return draw_tree(value, path=path).svg
    if tree := tree_in(value):
        rest = [f"{name} = {value_text(part)}" for name, part in value.items() if part is not tree]
        return pre("\n".join(rest)) + draw_tree(tree, path=path).svg
    return pre(value_text(value))


def panels(inputs: dict[str, Input], defaults: str) -> list[str]:
    """A panel for each tree or table, then one that lists the other inputs as text."""
    drawn, lines = [], []
    for name, (value, source) in inputs.items():
        if is_tree(value):
            drawn.append(pre(f"{name} =") + draw_tree(value, max_leaves=MOST_LEAVES).svg)
        elif isinstance(value, pd.DataFrame):
            table = value.to_html(max_rows=70, border=0)
            drawn.append(pre(f"{name} =") + f'<div style="{SCROLL}">{table}</div>')
        else:
            lines.append(f"{name} = {source}")
    return [*drawn, pre("\n".join(lines + [f"by default, {defaults}"] * bool(defaults)))]


def row(*cells: str) -> str:
    """Cells side by side, wrapping on a narrow page."""
    inner = "".join(f'<div style="max-width:100%">{cell}</div>' for cell in cells)
    return f'<div style="display:flex;flex-wrap:wrap;gap:6px 36px;margin-top:8px">{inner}</div>'


def results_html(verdict: Verdict) -> str:
    place = difference(verdict)
    expected = value_html(verdict.expected, place.expected_path if place else None)
    if verdict.failure or verdict.supplied:
        got = pre(got_text(verdict))
    else:
        got = value_html(verdict.got, place.got_path if place else None)
    return row(f"<b>Expected</b><br>{expected}", f"<b>Got</b><br>{got}")


def html(verdict: Verdict) -> str:
    parts = [f"<b>{escape(headline(verdict))}</b>"]
    label = "<b>Likely mistake.</b> " if verdict.mistake and verdict.advice and verdict.case else ""
    parts += [f"<div>{credit(verdict)}</div>"] if verdict.share else []
    parts.append(f"<div>{label}{prose(advice(verdict))}</div>")
    if case := verdict.case:
        call = escape(wording.call_text(case, verdict.lesson, verdict.name))
        printed = f'<b>It printed</b><div style="{SCROLL}">{pre(verdict.printed)}</div>'
        parts += [
            row(f"<b>Tried</b> <code>{call}</code> with {prose(case['about'])}:"),
            row(*panels(wording.inputs(case, verdict.lesson), case.get("defaults", ""))),
            results_html(verdict),
            row(prose(sentence)) if (sentence := remark(verdict)) else "",
            row(printed) if verdict.printed else "",
            steps.html(verdict.trace, verdict.worked),
        ]
    border = "dashed" if verdict.state in ("blank", "waiting") else "solid"
    return box(LOOKS[verdict.state][2], "".join(parts), border)


def text(verdict: Verdict) -> str:
    lines = [headline(verdict), credit(verdict), advice(verdict)]
    if case := verdict.case:
        call = wording.call_text(case, verdict.lesson, verdict.name)
        lines.append(f"Tried {call} with {case['about']}:")
        for name, (value, source) in wording.inputs(case, verdict.lesson).items():
            if isinstance(value, pd.DataFrame) and not source.startswith("pd."):
                source = "\n" + source
            if is_tree(value):
                source = "\n" + draw_tree(value, max_leaves=MOST_LEAVES).text
            lines.append(f"  {name} = {source}")
        lines += [f"  by default, {case['defaults']}"] if "defaults" in case else []
        lines += ["Expected:", value_text(verdict.expected), "Got:", got_text(verdict)]
        lines.append(remark(verdict))
        lines += ["It printed:", verdict.printed] if verdict.printed else []
        lines.append(steps.text(verdict.trace, verdict.worked))
    return "\n".join(filter(None, lines))


def bundle(verdict: Verdict) -> dict[str, str]:
    """Both forms, as the data of a notebook output."""
    return {"text/html": html(verdict), "text/plain": text(verdict)}
