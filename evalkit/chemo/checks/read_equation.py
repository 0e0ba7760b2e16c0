"""Reads the equation that a reply gives."""

from collections.abc import Sequence

from evalkit.chemo.checks.final_answer import final_answer
from evalkit.chemo.checks.reaction import Reaction, equation_text, find_reactions
from evalkit.chemo.checks.result import Unreadable
from evalkit.chemo.checks.stance import Mention, only, put_forward


def read_equation(reply: str, names: Sequence[str] = (), variables: Sequence[str] = ()) -> Reaction:
    answer = final_answer(reply)
    text = equation_text(answer.text, variables)
    mentions = [Mention(start, end, found, doubt=found is None) for start, end, found in find_reactions(text, names)]
    offered = put_forward(text, mentions, marked=answer.marked, what="equation")
    reaction = only(text, offered, _same, marked=answer.marked)
    if reaction is None:
        raise Unreadable("The equation has a term that is not a formula with a number.", undecided=True)
    return reaction


def _same(one: Reaction | None, other: Reaction | None) -> bool:
    return one == other or bool(one and other and one.is_multiple_of(other))
