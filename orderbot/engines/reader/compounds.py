"""Find where neighbouring mentions of the menu name one thing between them."""

from collections.abc import Sequence

from orderbot.engines.reader.tokens import Token, after, before
from orderbot.ordering.dishes import OptionId
from orderbot.ordering.matching.runs import Hit
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.words import bare, keys

_NEIGHBOURS = 4  # menus list like options together, at most this far apart


def join_compounds(menu: Menu, tokens: Sequence[Token]) -> list[Token]:
    mended: list[Token] = []
    for token in tokens:
        mended.append(token)
        if len(mended) > 2 and mended[-3].role in ("menu", "multiple") and token.role == "menu":
            mended[-3:] = _rejoined(menu, *mended[-3:])
    for at, token in enumerate(mended):
        if token.role != "menu":
            continue
        following = after(mended, at)
        _share_ending(menu, mended, at)
        if _announces(token, after(mended, at, "filler change opener with for")):
            token.role = "filler"
        elif following.role != "menu":
            continue
        elif token.english == "plain" and _is_kind_of_another_group(token, following):
            token.role, following.role = "plain", "filler"
        elif hit := _unscrambled(menu, token, following):
            token.options, following.role = hit, "filler"
        elif _absorbs(menu, token, following) or _is_one_dish(menu, mended, at):
            following.role = "filler"
        elif _describes(token, following):
            token.role = "unknown"
    return mended


def _rejoined(menu: Menu, first: Token, middle: Token, last: Token) -> list[Token]:
    """Mend a name that has one other word in the middle of it."""
    words = [*first.words, *last.words]
    whole = Token("menu", first.start, last.end, f"{first.text} {last.text}", words)
    is_a_link = middle.said in ("and", "n") and len(last.words) > 1 and not (last.is_whole_dish or last.is_whole_option)
    if (first.dishes or first.role == "multiple") and last.dishes and not (first.is_whole_dish or middle.is_whole_dish):
        hit = whole.dishes = menu.dish_names.spanning(words)
        if hit and hit.whole and (is_a_link or middle.role in ("menu", "unknown")):
            return [whole] if is_a_link or (middle.dishes and not middle.options) else [middle, whole]
        if hit and len(hit.part) == 1 and hit.in_order and middle.role == "unknown":
            return [middle, whole]
    if first.dishes and middle.said == "with" and last.dishes and not (last.is_whole_dish or last.options):
        whole.dishes = menu.dish_names.spanning([*last.words, *first.words])  # "X with Y" is the menu's "Y X"
        if whole.is_whole_dish:
            return [whole]
    if first.options and not first.is_whole_option and middle.role == "unknown" and not middle.words[1:]:
        whole.dishes, whole.options = None, menu.option_names.spanning(words)
        if whole.is_whole_option:
            return [middle, whole]
    return [first, middle, last]


def _share_ending(menu: Menu, tokens: Sequence[Token], at: int) -> None:
    """ "Red and green Xs" are red Xs and green Xs."""
    token = tokens[at]
    if token.is_whole_option or token.is_whole_dish or after(tokens, at).role not in ("and", "or", "comma"):
        return
    last = after(tokens, at + 1)
    hit = menu.option_names.spanning([*token.words, last.words[-1]]) if last.options and last.words[1:] else None
    if token.options and hit and hit.in_order:
        token.options, token.dishes = hit, None


def _unscrambled(menu: Menu, first: Token, second: Token) -> Hit[OptionId] | None:
    """Every word of one option's name, in another order."""
    if first.dishes or second.dishes or not (first.options and second.options) or first.is_whole_option:
        return None
    said = sorted(word.key for word in (*first.words, *second.words))
    named = {key for key in first.options.part if sorted(keys(key.name)) == said}
    return Hit(0, named, named, True) if named else None


def _announces(kind: Token, choice: Token) -> bool:
    """In "I want the X to be Y", X is only the last word of the option "Y X"."""
    if not (kind.options and choice.options) or kind.is_whole_option or kind.dishes or kind.words[1:]:
        return False
    chosen = choice.options.whole or choice.options.part
    return all(keys(key.name)[-1] == kind.words[0].key for key in chosen) and len(chosen) < len(kind.options.part)


def _is_kind_of_another_group(name: Token, kind: Token) -> bool:
    """ "Regular" may be a size, but not in "regular X", where X ends the names of other options."""
    if not kind.options or kind.is_whole_option or kind.dishes or name.option_groups & kind.option_groups:
        return False
    return all(keys(key.name)[-1] == kind.words[0].key for key in kind.options.part)


def _absorbs(menu: Menu, name: Token, kind: Token) -> bool:
    """After a name, the word for its kind adds nothing, but may say which of two groups or sections is meant."""
    if name.dishes and kind.dishes and name.dishes.whole & kind.dishes.whole and name.said != kind.said:
        return True  # two names for one dish
    if kind.is_whole_dish:
        return False
    if kind.is_whole_option:
        return _is_rare_variety(menu, name, kind)
    if name.options and kind.groups:
        groups = {*kind.groups.whole, *kind.groups.part}
        if narrowed := name.options.within(lambda key: key.group in groups):
            name.options, name.dishes = narrowed, None
            return True
    if name.dishes and kind.sections:
        sections = {*kind.sections.whole, *kind.sections.part}
        if dishes := name.dishes.within(lambda dish: menu.dishes[dish].category in sections):
            name.dishes, name.options = dishes, None
            return True
    if name.english != "multiple" and (_is_its_kind(menu, name, kind) or _is_rare_variety(menu, name, kind)):
        name.dishes = name.dishes if name.is_whole_dish else None
        return True
    return False


def _is_its_kind(menu: Menu, name: Token, kind: Token) -> bool:
    """A kind is a word such as ends several options, and is not counted. A whole name must be listed near those."""
    if not (name.options and kind.options) or kind.dishes or kind.words[1:]:
        return False
    word = kind.words[0]
    endings = [key for key in kind.options.part if menu.option_names.ends_with(key, word.key)]
    in_names = [(each, words[-1]) for key in endings for words in [bare(key.name)] for each in words]
    if any(each.key == word.key and (each is not last or each.text.endswith("s")) for each, last in in_names):
        return False
    is_common = len(endings) * 2 > len(kind.options.part) and (len(endings) > 1 or is_everyday(word.text))
    is_a_name = any(each.key == word.key for each, _ in in_names) and bool(name.options.whole)
    return is_common and (not is_a_name or _are_near(menu, min(name.options.whole), endings))


def _are_near(menu: Menu, option: OptionId, others: Sequence[OptionId]) -> bool:
    listed = [OptionId(option.group, each.name) for each in menu.groups[option.group].options]
    at = listed.index(option)
    return not set(others).isdisjoint(listed[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS + 1])


def _is_rare_variety(menu: Menu, name: Token, kind: Token) -> bool:
    """A rare word in the singular, where the menu has the plural, leads a loose plural: they are one thing."""
    if not (name.options and name.options.whole) or name.words[1:] or kind.words[1:]:
        return False
    proper = [keys(key.name) for key in kind.options.whole] if kind.options else []
    is_made_singular = all(key.name.endswith("s") for key in name.options.whole) and not name.said.endswith("s")
    is_loose_plural = kind.said.endswith("s") and keys(kind.text) not in proper and not _is_only_one(kind)
    return is_made_singular and is_loose_plural and not is_everyday(name.said)


def _is_only_one(token: Token) -> bool:
    return token.options is not None and len({*token.options.whole, *token.options.part}) < 3


def _is_one_dish(menu: Menu, tokens: Sequence[Token], at: int) -> bool:
    """Two dishes in a row are one if the first's name holds the second, or one article serves two of a section."""
    first, second = tokens[at], tokens[at + 1]
    if not (first.dishes and second.dishes and first.dishes.whole and second.dishes.whole) or second.options:
        return False
    one, other = menu.dishes[min(first.dishes.whole)], menu.dishes[min(second.dishes.whole)]
    if one is other or first.options:
        return False
    is_a_list = after(tokens, at + 1, "and comma").dishes is not None
    shares_article = before(tokens, at, "menu").role == "a" and not (is_a_list or first.words[1:] or second.words[1:])
    is_named_twice = second.words[-1].key == keys(one.name)[-1] and not second.words[1:] and not is_a_list
    return is_named_twice or (shares_article and one.category == other.category and bool(one.option_groups))


def _describes(token: Token, following: Token) -> bool:
    """An adjective from one option's name may only describe the option after it."""
    if not (token.options and following.is_whole_option) or token.is_whole_option or token.english or token.words[1:]:
        return False
    if (token.is_a("describing") or token.said.endswith("ed")) and token.option_groups & following.option_groups:
        return not token.is_whole_dish
    is_in_a_name = any(token.words[0].key in keys(key.name) for key in token.options.part)
    return is_everyday(token.said) and not is_in_a_name and not token.dishes
