"""Stage 7: work out how far each "no", "extra" and "light" reaches."""

from collections.abc import Sequence

from orderbot.engines.reader.counting import count_option
from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.engines.reader.unknown_words import FOOD, describes_a_dish
from orderbot.engines.reader.vocabulary import ADDRESS_WORDS, CLASSES
from orderbot.ordering.cart import Amount
from orderbot.ordering.menu import Menu

_AMOUNTS: dict[str, Amount] = dict.fromkeys(("extra", "multiple", "more"), "extra")
_AMOUNTS |= dict.fromkeys(("light", "less", "few"), "light")
_NEGATIONS = roles("no not without remove cancel instead_of")
_REQUESTS = roles("verb want add talk change keep")
_BEFORE_A_LATE_AMOUNT = "filler change opener with but only comma"
_IN_A_LIST = FOOD | roles("the and or comma all")
_AFTER_NO = roles("the some with more")
_AFTER_OTHER_NEGATIONS = _AFTER_NO | _REQUESTS | roles("filler a also it for opener of_them number plain all ordinal")


def set_amounts(menu: Menu, tokens: Sequence[Token]) -> None:
    """ "Extra" and "light" reach one thing. A "no" reaches along a list of like things."""
    for at, token in enumerate(tokens):
        count_option(menu, tokens, at)
        food = after(tokens, at, "filler the some extra more")
        counts_dishes = token.role == "few" and (food.role != "option" or describes_a_dish(tokens, at))
        if (token.role, token.said) == ("multiple", "single"):
            token.role = "filler"
        elif token.role in _AMOUNTS and food.role in ("option", "unknown") and not counts_dishes:
            food.amount, token.role = _AMOUNTS[token.role], "with"
        elif token.role in ("extra", "light") and _follows_its_option(tokens, at):
            before(tokens, at, _BEFORE_A_LATE_AMOUNT).amount, token.role = _AMOUNTS[token.role], "filler"
        elif token.role == "free" and before(tokens, at).role in ("option", "unknown"):
            tokens[at - 1].amount, token.role = "none", "filler"
        elif token.role == "change" and _swaps_options(tokens, at):
            food.amount, food.marks = "none", food.marks | {"instead_of"}
        elif (food.role == "option" and _leaves_off(tokens, at)) or (token.said == "no more" and food.role in FOOD):
            token.role = "without"
    for at, token in enumerate(tokens):
        if token.role == "not" and (verb := _takes_away(tokens, at)):
            token.role, verb.role = "keep", "filler"
        elif token.role == "off":
            _negate_behind(tokens, at)
        elif token.role in _NEGATIONS:
            _negate_ahead(tokens, at)


def _follows_its_option(tokens: Sequence[Token], at: int) -> bool:
    """As in "make the X extra" and "X, but only a little"."""
    ends = after(tokens, at, "filler it").role in ("stop", "comma", "and", "but", "thanks")
    return ends and before(tokens, at, _BEFORE_A_LATE_AMOUNT).role == "option"


def _swaps_options(tokens: Sequence[Token], at: int) -> bool:
    """As in "swap the X for Y"."""
    rest = [token for token in tokens[at + 1 : at + 7] if token.role not in ("a", "some")][:4]
    links = rest[2].said in ("for", "to", "with") if rest[3:] else False
    return (
        links
        and [rest[0].role, rest[1].role, rest[3].role] == ["the", "option", "option"]
        and tokens[at].said != "make"
    )


def _leaves_off(tokens: Sequence[Token], at: int) -> bool:
    """Words that refuse only an option: "hold on X", "minus X" and "everything but X"."""
    lead = before(tokens, at, "with").said.partition(" ")[0]
    is_an_exception = tokens[at].role == "but" and lead in CLASSES["everything"]
    return after(tokens, at, "the").role == "option" and (is_an_exception or tokens[at].said in ("hold on", "minus"))


def _takes_away(tokens: Sequence[Token], at: int) -> Token | None:
    """After "don't", the word that would have removed something."""
    verb = after(tokens, at, "filler verb want for")
    if tokens[at].said == "not":
        return None
    if verb.role in ("remove", "cancel", "without") and not verb.said.startswith("with"):
        return verb
    particle = after(tokens, at, "filler verb the it dish option")
    return particle if particle.role == "off" and after(tokens, at).said in ("take", "leave") else None


def _negate(foods: Sequence[Token], negation: Token) -> None:
    for food in foods:
        food.marks |= {negation.role, food.amount} | ({"guessed"} if negation.is_a("dislike") else set())
        food.amount = "none"
    negation.role = "without"


def _negate_behind(tokens: Sequence[Token], at: int) -> None:
    """ "Take the X off"."""
    behind = before(tokens, at, "filler of_them")
    if after(tokens, at).role == "with" or not (behind.role in FOOD or behind.role in ("it", "number")):
        tokens[at].role = "filler"
        return
    tokens[at].role = "remove"
    start = max((n for n in range(max(at - 12, 0), at) if tokens[n].role not in _IN_A_LIST), default=-1) + 1
    is_led = before(tokens, start).said in ("leave", "take", "keep")
    listed = [token for token in tokens[start:at] if token.role == behind.role] if is_led else [behind]
    if behind.role in FOOD:
        _negate(listed, tokens[at])


def _negate_ahead(tokens: Sequence[Token], at: int) -> None:
    negation = tokens[at]
    passed = _AFTER_NO if negation.role == "no" and before(tokens, at).said != "do" else _AFTER_OTHER_NEGATIONS
    first = next((ahead for ahead in range(at + 1, min(at + 7, len(tokens))) if tokens[ahead].role not in passed), at)
    if (
        after(tokens, at).role == "it"
        and after(tokens, at + 1).role in roles("a number want keep")
        and negation.role == "remove"
    ):
        return  # "scratch that a Y"
    if negation.said in ("not", "instead of") and after(tokens, at).role == "number" and _is_recounted(tokens, at + 1):
        negation.role = "filler" if before(tokens, at, "comma").role == "dish" else "actually"
        tokens[at + 1].role = "former"  # "not six, four"
        return
    is_a_verb = negation.role == "not" and negation.said != "not" and after(tokens, at).role == "unknown"
    if negation.role == "not" and tokens[first].role == "unknown":
        beyond = after(tokens, first, "filler with for the some")
        is_reached = beyond.role == "option" and (is_a_verb or after(tokens, first).said in ("of", "on"))
        if is_reached or (is_a_verb and beyond.role == "dish"):  # "don't bother with X", "not a fan of X"
            tokens[first].role, is_a_verb, first = "filler", False, tokens.index(beyond)
            beyond.marks.add("guessed")
    if negation.role == "not" and tokens[first].role == "dish" and _is_said_of_it(tokens, first):
        first = tokens.index(after(tokens, first, "also"))  # "I don't want the X burnt"
    if tokens[first].role == "unknown" and set(tokens[first].said.split()) & ADDRESS_WORDS:
        return
    if tokens[first].role == "dish" and any(token.role == "change" for token in tokens[at:first]):
        negation.role, tokens[first].role = "filler", "filler"  # "don't change the X" leaves it alone
    elif tokens[first].role in FOOD and not is_a_verb:
        _negate(_reach(tokens, first, negation.role), negation)
        for between in tokens[at + 1 : first]:
            between.role = "filler" if between.role in _REQUESTS else between.role
    elif tokens[first].sections:
        negation.role = "filler"  # "no drinks" asks for nothing


def _is_said_of_it(tokens: Sequence[Token], at: int) -> bool:
    return before(tokens, at).role == "the" and after(tokens, at, "also").role in ("option", "unknown")


def _is_recounted(tokens: Sequence[Token], at: int) -> bool:
    """The number stands alone, or another number follows its dish and ends the sentence."""
    rest = [token.role for token in tokens[at + 1 : at + 6] if token.role not in ("comma", "but", "filler", "only")]
    return after(tokens, at).role not in FOOD or rest[:3] == ["dish", "number", "stop"]


def _reach(tokens: Sequence[Token], first: int, negation: str) -> list[Token]:
    head = tokens[first]
    reached, waiting, link = [head], [], ""
    passed = (
        ("the", "some", "number", "a") if negation in ("remove", "cancel") and head.role == "dish" else ("the", "some")
    )
    for at, token in enumerate(tokens[first + 1 : first + 40], first + 1):
        if token.role in ("and", "or", "comma"):
            link = token.role
        elif token.role in FOOD and token.amount == "regular":
            if head.role == "option" and token.role == "dish" and not link:
                # "Remove the large X" is about the dish. In "a no Y X", the option is left off.
                return (
                    [token]
                    if negation != "without" and before(tokens, first).role in ("the", "a", "number")
                    else reached
                )
            if head.role == "dish" and token.role != "dish":
                break
            waiting.append(token)
            is_list = len(waiting) == 1 or _is_one_list(tokens[first:at], negation)
            if link == "or" or (link == "and" and _alike(head, token) and is_list):
                reached, waiting = reached + waiting, []
            elif link == "and":
                break
            link = ""
        elif token.role not in passed:
            break
    return reached


def _is_one_list(tokens: Sequence[Token], negation: str) -> bool:
    """ "No A, B and C" is one list. With no commas, only "without" is taken to cover it all."""
    return len(tokens) <= 6 and (negation != "no" or any(token.role == "comma" for token in tokens))


def _alike(first: Token, second: Token) -> bool:
    if first.role == second.role == "option" and first.options and second.options:
        return bool(first.option_groups & second.option_groups)
    return first.role == second.role or "dish" not in (first.role, second.role)
