"""Tell where "one" and "a" count a dish, and where they only stand for it."""

from collections.abc import Sequence
from itertools import pairwise

from orderbot.engines.reader.boundaries import LINKS
from orderbot.engines.reader.mentions import single_groups
from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.ordering.menu import Menu


def settle_pronouns(menu: Menu, tokens: Sequence[Token]) -> None:
    _drop_pronouns(tokens)
    _count_articles(menu, tokens)


def _drop_pronouns(tokens: Sequence[Token]) -> None:
    """In "the large one", "one" is no quantity. "And a large one" is another."""
    for at, token in enumerate(tokens):
        if token.said != "one" or before(tokens, at).role not in roles(
            "option plain ordinal dish the cheapest dearest"
        ):
            continue
        lead = [each for each in tokens[max(at - 5, 0) : at] if each.role not in roles("option plain filler with dish")]
        ends = after(tokens, at).role in LINKS | roles("filler thanks instead also")
        is_determined = before(lead, len(lead)).role in ("the", "of_them", "ordinal") or (
            before(lead, len(lead)).role == "a" and before(tokens, at).role != "dish"
        )
        is_just_one = before(tokens, at).role == "the" and before(tokens, at - 1, "verb want").role == "only"
        if (ends or is_determined) and not is_just_one:
            token.role = "filler"
            if before(lead, len(lead)).said in ("the", "of the", "my"):
                before(tokens, at).marks.add("points")  # at the line that has this option
            if [each.role for each in lead[-2:]] in (["and", "a"], ["add", "a"], ["also", "a"]) and before(
                tokens, at
            ).role != "dish":
                lead[-1].role = "another"


def _count_articles(menu: Menu, tokens: Sequence[Token]) -> None:
    """In "a large X and a small", or "a large and a small X", the "a" with no dish of its own counts one."""
    sized = [
        at
        for at, token in enumerate(tokens)
        if token.role in ("a", "number") and single_groups(menu, after(tokens, at))
    ]
    for first, second in pairwise(sized):
        is_listed = before(tokens, second, "filler want verb also").role in ("and", "comma", "stop")
        is_corrected = any(token.role in roles("actually sorry wait change") for token in tokens[first:second])
        is_a_pair = single_groups(menu, tokens[first + 1]) & single_groups(menu, tokens[second + 1])
        for at in (first, second) if is_listed and is_a_pair and not is_corrected else ():
            is_first_of_its_dish = at == first and before(tokens, at, "comma stop filler").role == "dish"
            is_one_of_several = any(token.role == "number" and token.value > 1 for token in tokens[:at])
            has_no_dish = after(tokens, at, "option filler with").role != "dish" and tokens[at].role == "a"
            if has_no_dish and (is_one_of_several or not is_first_of_its_dish):
                tokens[at].role, tokens[at].value = "number", 1
