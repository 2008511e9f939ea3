"""Stage 6: place the words that the menu does not have. They may name a dish that we lack, so no guess is made."""

from collections.abc import Sequence

from orderbot.engines.reader.mentions import COUNTS, applies, candidates
from orderbot.engines.reader.tokens import Token, after, before, joined, roles
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu

FOOD = roles("dish option unknown")
_OPENS_A_REQUEST = roles("stop and comma hello only yes no want verb add change dish")
_LONGEST_NAME = 5


def merge_strange_names(menu: Menu, message: str, tokens: Sequence[Token]) -> list[Token]:
    """Part of a name, beside a word that does not fit it, names something else."""
    merged: list[Token] = []
    for token in tokens:
        last = before(merged, len(merged))
        if last.role == "option" and token.role == "unknown" and token.is_a("vessel"):
            token.role = "filler"
        elif last.role in FOOD and token.role in FOOD:
            if _is_loose(menu, last) and token.is_whole_dish:
                last.role = "unknown"  # it describes the dish
            elif last.role == "dish" and not _is_loose(menu, last) and _is_loose(menu, token) and not token.words[1:]:
                token.role = "filler" if len(candidates(menu, token)) > 1 else "dish"
            elif _ends_its_name(menu, last, token):
                token.role = "unknown"
            elif _clash(menu, last, token):
                is_near = "dish" in (last.role, token.role) or "near" in last.marks
                token = joined(message, merged.pop(), token)
                token.marks |= {"near"} if is_near else set()
        merged.append(token)
    for token in merged:
        if _is_a_stretch(menu, token):
            token.role = "unknown"
    return merged


def _is_loose(menu: Menu, token: Token) -> bool:
    is_part = token.role == "dish" and not token.is_whole_dish
    return is_part and (len(token.words) == 1 or len(candidates(menu, token)) > 1)


def _is_a_stretch(menu: Menu, token: Token) -> bool:
    """One everyday word from the front of a name, such as "hot" or "wild", is too little to order it by."""
    if not _is_loose(menu, token) or token.words[1:] or "offered" in token.marks or token.sections:
        return False
    dishes, word = candidates(menu, token), token.words[0]
    return len(dishes) == 1 and is_everyday(word.text) and not menu.dish_names.ends_with(dishes[0].name, word.key)


def _ends_its_name(menu: Menu, first: Token, second: Token) -> bool:
    """Most of one dish's name, and then other words that end as it does."""
    if (
        first.role != "dish"
        or second.role != "dish"
        or first.is_whole_dish
        or second.is_whole_dish
        or _is_loose(menu, first)
    ):
        return False
    return menu.dish_names.ends_with(candidates(menu, first)[0].name, second.words[-1].key)


def _clash(menu: Menu, first: Token, second: Token) -> bool:
    if second.role == "option":
        return False
    if first.role == "option":
        return _is_loose(menu, second) and not applies(menu, first, candidates(menu, second))
    if first.role == "unknown":
        return not second.is_whole_dish and (second.role == "unknown" or _is_loose(menu, second) or not first.words[1:])
    if second.role == "unknown":
        return _is_loose(menu, first)
    return not first.is_whole_dish and not second.is_whole_dish


def find_strange_dishes(message: str, tokens: Sequence[Token]) -> list[Token]:
    """Unknown words are a dish if they are counted or asked for, and describe no dish or option of ours."""
    found: list[Token] = []
    for at, token in enumerate(tokens):
        if token.role == "unknown" and token.amount == "regular" and _stands_alone(tokens, at):
            start = len(found)
            while before(found, start).role == "option":
                start -= 1
            lead, link = before(found, start).role, after(tokens, at).role
            is_listed = after(tokens, at + 1, "a number some the").role == "dish" and (
                (lead, link) == ("stop", "and")
                or (lead == "comma" and before(found, start - 1).role == "dish" and link in ("and", "comma"))
            )
            if _is_asked_for(found, start) or is_listed or ("near" in token.marks and lead in ("stop", "comma", "and")):
                if token.dishes:  # too little to go by alone, but it is asked for
                    token.role = "dish"
                else:
                    token = joined(message, found[start] if found[start:] else token, token, "dish")
                    del found[start:]
        found.append(token)
    return found


def _stands_alone(tokens: Sequence[Token], at: int) -> bool:
    is_a_measure = after(tokens, at).said in ("of", "order") and after(tokens, at + 1).role in roles("option dish for")
    following = after(tokens, at)
    is_a_verb = following.said in ("me", "us") or (following.role == "number" and before(tokens, at).role == "want")
    goes_on = is_a_verb or following.role in roles("opener talk it the a option")
    return len(tokens[at].words) <= _LONGEST_NAME and not (is_a_measure or goes_on or describes_a_dish(tokens, at))


def _is_asked_for(found: Sequence[Token], start: int) -> bool:
    lead = [token for token in found[max(start - 5, 0) : start] if token.role not in ("filler", "also", "plain")]
    last, earlier = before(lead, len(lead)).role, before(lead, len(lead) - 1).role
    if last == "number" and before(found, found.index(lead[-1])).said == "in":
        return False  # "in two boxes"
    if last in COUNTS or last in ("some", "times"):
        return earlier in _OPENS_A_REQUEST or last == "times" or (earlier == "for" and _is_a_swap(found))
    if last == "the":
        return earlier in ("want", "verb", "add", "and")
    if last == "for":
        return _is_a_swap(found)
    return (last, earlier) == ("and", "dish") or (last in ("want", "verb") and start == len(found))


def _is_a_swap(found: Sequence[Token]) -> bool:
    return any(token.role == "change" and token.said != "make" for token in found[-8:])


def describes_a_dish(tokens: Sequence[Token], at: int) -> bool:
    rest = (token for token in tokens[at + 1 : at + 6] if not token.said.endswith("of"))
    return next((token.role for token in rest if token.role not in ("option", "unknown", "plain")), "") == "dish"
