"""Tell a number that counts an option, as in "with two shots", from one that counts a dish."""

from collections.abc import Sequence

from orderbot.engines.reader.mentions import single_groups
from orderbot.engines.reader.tokens import Token, after, before
from orderbot.engines.reader.vocabulary import MULTIPLES
from orderbot.ordering.matching.runs import Hit
from orderbot.ordering.matching.spelling import Spelling
from orderbot.ordering.menu import Menu

_VALUES = {word: value for value, word in MULTIPLES.items()}


def count_option(menu: Menu, tokens: Sequence[Token], at: int) -> None:
    count, option = tokens[at], after(tokens, at, "filler extra more")
    if option.role != "option":
        return
    if any(_is_named_for(menu, word, option) for word in _words_for(count)):
        for token in tokens[at : tokens.index(option)]:
            token.role = "filler"
    elif count.role == "number" and option is after(tokens, at, "filler"):
        count.role = _role_of_count(menu, tokens, at)


def _words_for(count: Token) -> list[str]:
    """What a menu might call that many."""
    if value := count.value if count.role == "number" else _VALUES.get(count.said):
        return [*filter(None, [MULTIPLES.get(value)]), f"{value:g}"]
    return {"extra": [count.said, "1"], "more": ["1"], "a": ["1"]}.get(count.role, [])


def _is_named_for(menu: Menu, amount: str, option: Token) -> bool:
    """If the menu has its own option for "two", "double" or "extra" of this, that is the one meant."""
    names, words = menu.option_names, [word for word in option.words if word.text != "of"]
    if amount in (word.key for word in words):
        return False
    hit = names.spanning([Spelling(amount, amount), *words])
    if not (hit and hit.whole) and option.options and (words[1:] or not option.is_whole_option):
        holders = set(names.holding(amount)).intersection(*(names.holding(word.key) for word in words))
        meant = holders & set(option.options.whole) or holders
        hit = Hit(0, meant, meant, True) if len(meant) == 1 else None
    if not (hit and hit.whole):
        return False
    option.options = hit
    return True


def _role_of_count(menu: Menu, tokens: Sequence[Token], at: int) -> str:
    count, is_measured = tokens[at].value, after(tokens, at).said.endswith(" of")
    is_a_part = count == 1 and any(later.role == "other" or later.said == "one" for later in tokens[at + 1 : at + 9])
    if before(tokens, at, "option").role == "a" and before(tokens, at).role == after(tokens, at).role:
        return "measure"  # "a large four Y X" is one X
    if after(tokens, at, "filler option extra").role == "dish" or is_a_part:
        return "number"
    if count == 0:
        return "without"
    if is_measured or before(tokens, at).role in ("with", "add") or _is_among_options(menu, tokens, at):
        # The menu prices one portion or two. Any other count goes to the kitchen as a request.
        return "filler" if count == 1 else "extra" if count == 2 and not is_measured else "measure"
    return "number"


def _is_among_options(menu: Menu, tokens: Sequence[Token], at: int) -> bool:
    """As in "an X with Y and two Zs", where Z is no choice such as a size, and there are not several X to divide."""
    option, lead = after(tokens, at), before(tokens, at, "and comma option")
    if before(tokens, at, "and comma").role != "option" or lead.role != "with" or single_groups(menu, option):
        return False
    if tokens[at].value == 1:
        return not any(token.role == "number" for token in tokens[:at])
    return option.said.endswith("s") or lead.value > 0
