"""Stage 3: take out of the tokens what customers say of themselves: name, table, and pickup or delivery."""

from collections.abc import Sequence

from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.ordering import allergens
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.state import State

_SOFT = roles("filler sorry comma stop i_am it the a thanks for and hello unit opener")
_LONGEST_NAME = 4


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
        elif (
            token.role == "name_is" and following.words and following.role not in ("not", "no")
        ) or _looks_like_a_name(token, following):
            last = at + 1
            while after(tokens, last + (after(tokens, last).said == "of")).role == "unknown":
                last += 1
            details["name"] = message[following.start : tokens[last].end]
            _consume(tokens[at : last + 1])
    comes_with_phone = "phone" in details and all(t.text.istitle() for t in tokens if t.role == "unknown")
    asking = "name" if comes_with_phone and state.asking in (None, "phone", "fulfilment") else state.asking
    if asking and asking not in details and not (asking == "postcode" and "address" in details):
        _take_answer(message, tokens, asking, details)


def _looks_like_a_name(cue: Token, token: Token) -> bool:
    is_a_name = token.role == "unknown" and token.text.istitle() and len(token.words) <= 2
    return is_a_name and (cue.role == "i_am" or cue.said == "for") and not allergens.majors(token.text)


def _take_answer(message: str, tokens: list[Token], asking: str, details: dict[str, str]) -> None:
    content = [token for token in tokens if token.role not in _SOFT and token.said != "yes"]
    if not content and asking == "name":
        content = [token for token in tokens if token.text.istitle() and token.is_a("also_a_name")][:1]
    if not content or any(t.is_whole_dish or t.role not in roles("menu unknown number opener filler") for t in content):
        return
    first, last = tokens.index(content[0]), tokens.index(content[-1])
    first -= first > 0 and tokens[first - 1].end == content[0].start and bool(tokens[first - 1].words)
    last += after(tokens, last).start == content[-1].end and bool(after(tokens, last).words)
    content = tokens[first : last + 1] if asking in ("address", "postcode") else content  # as the "AN" of "6AN"
    text = message[content[0].start : content[-1].end]
    has_digit, has_unknown = any(map(str.isdigit, text)), any(token.role == "unknown" for token in content)
    if asking == "table" and len(content) <= 2 and len(text) <= 10:
        details["table"] = f"{content[0].value:g}" if content[0].role == "number" and len(content) == 1 else text
    elif asking == "name" and _could_be_a_name(text, tokens):
        details["name"] = text
    elif asking == "phone" and all(token.role == "number" for token in content):
        details["phone"] = text
    elif (
        asking in ("address", "postcode")
        and not _is_no_address(text, content)
        and (
            (has_digit and not any(t.dishes for t in content))
            or (asking == "address" and has_unknown and _is_no_dish(text, tokens))
        )
    ):
        details.setdefault("address", text)
    else:
        return
    _consume(content)


def _is_no_address(text: str, content: Sequence[Token]) -> bool:
    """With no street word to go by, one word such as "home" is none, and nor is a small count of something."""
    is_counted = content[0].role == "number" and content[0].value < 10 and text.islower() and "," not in text
    return (is_counted and " " in text) or (text.isalpha() and is_everyday(text.lower()))


def _is_no_dish(text: str, tokens: Sequence[Token]) -> bool:
    """ "A ..." and words of the menu in lower case are more likely a dish that we lack."""
    has_article = any(token.role == "a" and token.text != "A" for token in tokens) or tokens[0].said in ("a", "an")
    return not has_article and (not text.islower() or all(token.role != "menu" for token in tokens))


def _could_be_a_name(text: str, tokens: Sequence[Token]) -> bool:
    is_counted = any(token.role == "number" for token in tokens)
    return not is_counted and len(text.split()) <= _LONGEST_NAME and _is_no_dish(text, tokens)


def take_fulfilment(tokens: Sequence[Token], details: dict[str, str]) -> None:
    for at, token in enumerate(tokens):
        if token.role in ("pickup", "delivery", "dine_in"):
            lead = before(tokens, at, "filler for verb it a the")
            if lead.role in roles("not instead_of no cancel remove"):
                _consume([lead])
            elif not (token.said == "to go" and "address" in details):
                details["fulfilment"] = token.role
            _consume([token])
