"""Stage 3: take out of the tokens what customers say of themselves: name, table, pickup or delivery, and allergies."""

from collections.abc import Sequence

from orderbot.engines.reader.tokens import Token, role_at
from orderbot.ordering import allergens
from orderbot.ordering.state import State
from orderbot.ordering.words import keys
from orderbot.tools.registry import Call

_FOOD = ("menu", "unknown")
_SOFT = ("filler", "comma", "stop", "i_am", "it", "the", "a", "thanks", "for", "and", "hello", "unit", "opener")
_LONGEST_NAME = 4


def _consume(tokens: Sequence[Token]) -> None:
    for token in tokens:
        token.role = "filler"


def take_identity(message: str, tokens: list[Token], state: State, details: dict[str, str]) -> None:
    """Add the name and table to the details, or the bare answer to what the last reply asked for."""
    for at, token in enumerate(tokens[:-1]):
        after = tokens[at + 1]
        if token.role == "table" and len(after.text) <= 4 and after.role in ("number", "unknown"):
            details["table"] = f"{after.value:g}" if after.role == "number" else after.text
            _consume([token, after])
        elif (token.role == "name_is" and after.words) or (
            token.role in ("i_am", "for") and _looks_like_a_name(token, after)
        ):
            end = at + 2
            while role_at(tokens, end) == "unknown" or (
                role_at(tokens, end + 1) == "unknown" and tokens[end].said == "of"
            ):
                end += 1
            details["name"] = message[after.start : tokens[end - 1].end]
            _consume(tokens[at:end])
    if state.asking and state.asking not in details and state.asking != "fulfilment":
        _take_answer(message, tokens, state, details)


def _looks_like_a_name(cue: Token, token: Token) -> bool:
    fits = (
        token.role == "unknown" and token.text.istitle() and len(token.words) <= 2 and not allergens.majors(token.text)
    )
    return fits and cue.said not in ("to", "into", "as", "at", "from")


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
            before = _before(tokens, at, skip=("filler", "for", "verb", "it", "a"))
            if before and before.role in ("not", "instead_of", "no", "cancel", "remove"):
                _consume([before])
            elif not (token.role == "pickup" and token.said == "to go" and "address" in details):
                details["fulfilment"] = token.role
            _consume([token])
            token.marks.add("detail")


def _before(tokens: Sequence[Token], at: int, skip: Sequence[str]) -> Token | None:
    return next((token for token in reversed(tokens[max(at - 4, 0) : at]) if token.role not in skip), None)


def take_allergies(tokens: list[Token]) -> list[Call]:
    calls = []
    for at, token in enumerate(tokens):
        after_me = at >= 2 and tokens[at - 2].role == "i_am"
        if token.role == "coeliac":
            foods, names = [], ["gluten"]
        elif token.role == "allergic_to":
            foods = _food_list(tokens[at + 1 :])
        elif token.role == "allergy":
            foods = _food_list(tokens[:at][::-1]) or _food_list(
                [t for t in tokens[at + 1 : at + 9] if t.role != "comma"], True
            )
        elif token.role == "free" and after_me:
            foods = _food_list(tokens[:at][::-1], True)
        else:
            continue
        if token.role != "coeliac":
            names = [name for food in sorted(foods, key=lambda food: food.start) for name in _allergy_names(food)]
        first = min([at, *(tokens.index(food) for food in foods)])
        before = _before(tokens, first, skip=("filler", "verb", "a", "some", "i_am"))
        denied = (
            before is not None
            and before.role in ("not", "no")
            and not (before.role == "no" and token.role == "allergic_to")
        )
        calls += [Call("drop_allergy" if denied else "note_allergy", {"allergen": name[:80]}) for name in names]
        if names or denied:
            _consume([token, *foods, *([before] if before and denied else [])])
            token.marks.add("detail")
    return calls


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
