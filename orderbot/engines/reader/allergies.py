"""Stage 3: take allergies out of the tokens. One too many costs a warning, and one too few is dangerous."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from orderbot.engines.reader.tokens import Token, after, before, roles
from orderbot.ordering import allergens
from orderbot.ordering.spelling import Speller
from orderbot.ordering.state import State
from orderbot.ordering.words import bare, keys
from orderbot.tools.registry import Call

_FOOD = ("menu", "unknown")
_LINKS = roles("and or comma also all some opener")
_ONLY_JOINS = roles("and or comma stop but also filler for not sorry actually i_am agree opener change")
_LONGEST_LIST = 40
_SPELLER = Speller(key for words in allergens.WORDS for key in words)


def take_allergies(tokens: Sequence[Token], state: State) -> list[Call]:
    calls = _more_of_the_list(tokens) if state.noted_allergy else []
    if state.asking == "allergy" and tokens and tokens[0].role in _FOOD and not _is_a_dish(tokens[0]):
        tokens = [Token("allergic_to", 0, 0, ""), *tokens]
    for at, token in enumerate(tokens):
        if token.role not in ("allergic_to", "allergy", "coeliac", "free"):
            continue
        foods = listed = _named(tokens, at)
        denial = _denial(tokens, min([at, *map(tokens.index, foods)]), token)
        if not denial and token.role in ("allergic_to", "allergy"):
            foods = _with_other_majors(tokens, at, foods)
        names = ["gluten"] if token.role == "coeliac" else [name for food in foods for name in _names(food)]
        if not denial:
            calls += [Call("note_allergy", {"allergen": name[:80]}) for name in names]
        elif before(tokens, tokens.index(denial)).said in ("i", "im", "i am") and _says_no_more(
            tokens, [token, denial, *foods]
        ):  # someone else's lack of it clears nothing
            calls += [Call("drop_allergy", {"allergen": name[:80]}) for name in names]
        if denial:
            calls += _more_of_the_list(list(dropwhile(lambda each: each.role != "but", tokens[at:])))
        if names or denial:
            # A food from earlier in the order stays there: in "no X, I'm allergic", it is also to be left off.
            used = [food for food in foods if food in listed or food.start > token.start]
            if token.said.endswith("have") and all(f.is_whole_option for f in used) and _follows_a_dish(tokens, at):
                token.role = "without"  # "an X, but I can't have Y"
                continue
            last = max([token, *used], key=lambda each: each.end)
            for each in (token, *used, *filter(None, [denial])):
                each.role = "comma" if each is last else "filler"  # a new clause may follow
    return calls


def _more_of_the_list(tokens: Sequence[Token]) -> list[Call]:
    """ "And Y too", or "but I am to Y": allergens with nothing beside them that would make them an order."""
    foods = [token for token in tokens if token.role in _FOOD]
    if not all(token in foods or token.role in _ONLY_JOINS for token in tokens) or any(map(_is_a_dish, foods)):
        return []
    names = [name for food in _majors(foods, tokens) for name in _major_words(food)]
    for token in tokens if names else ():
        token.role = "filler" if token not in foods or _major_words(token) else token.role
    return [Call("note_allergy", {"allergen": name[:80]}) for name in names]


def _follows_a_dish(tokens: Sequence[Token], at: int) -> bool:
    return any(map(_is_a_dish, takewhile(lambda token: token.role != "stop", _sides(tokens, at)[0])))


def _says_no_more(tokens: Sequence[Token], used: Sequence[Token]) -> bool:
    rest = [token for token in tokens if token not in used]
    return all(t.role in roles("filler i_am sorry actually no verb a comma stop") and "?" not in t.text for t in rest)


def _denial(tokens: Sequence[Token], start: int, cue: Token) -> Token | None:
    lead = before(tokens, start, "verb a some")
    is_denied = lead.role == "not" or (lead.role == "no" and cue.role == "allergy" and not lead.words[1:])
    return lead if is_denied and cue.role != "free" else None


def _sides(tokens: Sequence[Token], at: int) -> tuple[Sequence[Token], Sequence[Token]]:
    """Each runs outwards from the cue."""
    return tokens[max(at - _LONGEST_LIST, 0) : at][::-1], tokens[at + 1 : at + _LONGEST_LIST]


def _named(tokens: Sequence[Token], at: int) -> list[Token]:
    """The list beside the cue."""
    (earlier, later), role = _sides(tokens, at), tokens[at].role
    if role == "free":
        is_asked = any(each.role in roles("opener ask stock can_have") or "?" in each.text for each in tokens)
        is_for_a_dish = any(map(_is_a_dish, tokens)) and not is_asked
        return _majors(_list(earlier), tokens) if is_for_a_dish or before(tokens, at - 1).said in ("im", "i am") else []
    return _list(later) if role == "allergic_to" else _list(earlier)[::-1] if role == "allergy" else []


def _with_other_majors(tokens: Sequence[Token], at: int, named: Sequence[Token]) -> list[Token]:
    """Any major allergen up to the next dish or full stop, or failing all else, anywhere near."""
    earlier, later = _sides(tokens, at)
    if not named and after(tokens, at).role == "it":  # "no X, I'm allergic to it"
        return [token for token in earlier if token.role in _FOOD and not _is_a_dish(token)][:1]
    rest = takewhile(lambda token: token.role not in roles("stop want with add") and not _is_a_dish(token), later)
    return list(dict.fromkeys([*named, *_majors(list(rest), tokens)])) or _majors([*earlier[::-1], *later], tokens)


def _is_a_dish(token: Token) -> bool:
    return token.is_whole_dish and keys(token.text) not in allergens.WORDS


def _majors(among: Sequence[Token], tokens: Sequence[Token]) -> list[Token]:
    foods = (token for token in among if token.role in _FOOD and not _is_a_dish(token) and _major_words(token))
    return [token for token in foods if before(tokens, tokens.index(token)).said != "not"]


def _list(tokens: Sequence[Token]) -> list[Token]:
    """The foods at the start of the tokens. After the first, a dish or a number ends the list: it is the order."""
    foods: list[Token] = []
    for token in tokens:
        if token.role in _FOOD:
            if foods and token.dishes and (token.words[1:] or _is_a_dish(token)):
                break
            foods.append(token)
        elif not (token.role in _LINKS and (foods or token.role != "comma")) and token.said not in ("of", "severe"):
            break
    return foods


def _major_words(token: Token) -> list[str]:
    """An unpunctuated list of allergens is several, and a word of description beside one is none."""
    words = bare(token.text)
    if keys(token.text) in allergens.WORDS:
        return [" ".join(word.text for word in words)]
    if allergens.majors(together := "".join(word.text for word in words)):
        return [together]
    spelled = (word.text if allergens.majors(word.text) else _SPELLER.spell(word).key for word in words)
    return [text for text in spelled if allergens.majors(text)]


def _names(food: Token) -> list[str]:
    return _major_words(food) or [food.text.lower()]
