"""Stage 3: take out of the tokens what customers say of themselves: name, table, pickup or delivery, and allergies."""

from collections.abc import Sequence

from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.ordering import allergens
from orderbot.ordering.state import State
from orderbot.ordering.words import keys
from orderbot.tools.registry import Call

_FOOD = ("menu", "unknown")
_SOFT = ("filler", "comma", "stop", "i_am", "it", "the", "a", "thanks", "for", "and", "hello", "unit", "opener")
_LONGEST_NAME = 4
_LONGEST_LIST = 40


def _consume(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.role = "filler"


def take_identity(message: str, tokens: list[Token], state: State, details: dict[str, str]) -> None:
    """Add the name and table to the details, or the bare answer to what the last reply asked for."""
    for at, token in enumerate(tokens):
        following = after(tokens, at)
        if token.role == "table" and len(following.text) <= 8 and following.role in ("number", "unknown"):
            details["table"] = f"{following.value:g}" if following.role == "number" else following.text
            _consume([token, following])
        elif (token.role == "name_is" and following.words) or _looks_like_a_name(token, following):
            last = at + 1
            while after(tokens, last + (after(tokens, last).said == "of")).role == "unknown":
                last += 1
            details["name"] = message[following.start : tokens[last].end]
            _consume(tokens[at : last + 1])
    if state.asking and state.asking not in details and state.asking != "fulfilment":
        _take_answer(message, tokens, state, details)


def _looks_like_a_name(cue: Token, token: Token) -> bool:
    is_a_name = token.role == "unknown" and token.text.istitle() and len(token.words) <= 2
    return is_a_name and (cue.role == "i_am" or cue.said == "for") and not allergens.majors(token.text)


def _take_answer(message: str, tokens: list[Token], state: State, details: dict[str, str]) -> None:
    content = [token for token in tokens if token.role not in _SOFT and token.said != "yes"]
    if not content and state.asking == "name":  # a name may be an ordinary word
        content = [token for token in tokens if token.text.istitle() and token.role in ("filler", "opener")][:1]
        content = [token for token in content if token.said in ("will", "may", "hope", "buddy")]
    if not content or any(
        token.is_whole_dish or token.role not in (*_FOOD, "number", "opener", "filler") for token in content
    ):
        return
    text = message[content[0].start : content[-1].end]
    has_digit, has_unknown = any(map(str.isdigit, text)), any(token.role == "unknown" for token in content)
    if state.asking == "table" and len(content) <= 2 and len(text) <= 10:
        details["table"] = f"{content[0].value:g}" if content[0].role == "number" and len(content) == 1 else text
    elif (
        state.asking == "name"
        and not has_digit
        and len(text.split()) <= _LONGEST_NAME
        and not any(t.role == "number" for t in content)
    ):
        if not has_unknown and not text.istitle():
            return
        details["name"] = text
    elif state.asking == "phone" and all(token.role == "number" for token in content):
        details["phone"] = text
    elif state.asking == "postcode" and has_digit and "address" not in details and len(text) <= 30:
        details["address"] = f"{state.details.address}, {text}"
    elif state.asking == "address" and has_unknown and (has_digit or not text.islower() or len(text.split()) > 1):
        details["address"] = text
    else:
        return
    _consume(content)


def take_fulfilment(tokens: Sequence[Token], details: dict[str, str]) -> None:
    for at, token in enumerate(tokens):
        if token.role in ("pickup", "delivery", "dine_in"):
            lead = before(tokens, at, "filler for verb it a the")
            if lead.role in roles("not instead_of no cancel remove"):
                _consume([lead])
            elif not (token.said == "to go" and "address" in details):
                details["fulfilment"] = token.role
            _consume([token])


def take_allergies(tokens: list[Token]) -> list[Call]:
    calls = []
    for at, token in enumerate(tokens):
        foods = _allergenic_foods(tokens, at)
        names = ["gluten"] if token.role == "coeliac" else [name for food in foods for name in _allergy_names(food)]
        if not names and token.role not in ("allergy", "allergic_to"):
            continue
        leading = [] if before(tokens, at).role not in _FOOD else foods  # as in "no X allergy"
        lead = before(tokens, min([at, *map(tokens.index, leading)]), "filler verb a some i_am")
        is_denied = lead.role == "not" or (lead.role == "no" and token.role == "allergy")
        calls += [Call("drop_allergy" if is_denied else "note_allergy", {"allergen": name[:80]}) for name in names]
        if names or is_denied:
            is_also_a_wish = token.role == "allergy" and not leading  # "no X, I'm allergic"
            _consume([token, *([] if is_also_a_wish else foods), *([lead] if is_denied else [])])
    return calls


def _allergenic_foods(tokens: Sequence[Token], at: int) -> list[Token]:
    role, earlier, later = tokens[at].role, tokens[max(at - _LONGEST_LIST, 0) : at], tokens[at + 1 : at + _LONGEST_LIST]
    if role == "allergic_to":
        return _food_list(later)
    if role == "allergy":
        named = (t for t in (*earlier, *later) if t.role in _FOOD and len(t.words) <= 2 and not t.is_whole_dish)
        is_denied = before(tokens, at, "filler verb a some i_am").role in ("no", "not")
        return _food_list(earlier[::-1])[::-1] or [t for t in named if allergens.majors(t.text) and not is_denied]
    says_so_of_self = role == "free" and before(tokens, at - 1).role == "i_am"
    return _food_list(earlier[::-1], only_major=True) if says_so_of_self else []


def _food_list(tokens: Sequence[Token], only_major: bool = False) -> list[Token]:
    """The foods at the start of the tokens. After the first, a dish ends the list: it is the order."""
    foods: list[Token] = []
    for token in tokens:
        is_major = bool(allergens.majors(token.text))
        if token.role in _FOOD and (is_major or not only_major):
            if foods and token.dishes and not (is_major and len(token.words) == 1):
                break
            foods.append(token)
        elif (
            token.role not in ("and", "or", "comma", "also", "all", "some", "opener")
            and token.said not in ("of", "severe")
        ) or (token.role == "comma" and not foods):
            break
    return foods


def _allergy_names(food: Token) -> list[str]:
    """An unpunctuated list of allergens is several, and a word of description beside one is none."""
    if keys(food.text) in allergens.WORDS:
        return [food.said]
    return [word.text for word in food.words if allergens.majors(word.text)] or [food.said]
