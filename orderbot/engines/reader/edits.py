"""Stage 9: apply each phrase to the working copy of the cart."""

from collections.abc import Sequence

from orderbot.engines.reader.draft import Draft, Wish
from orderbot.engines.reader.mentions import applies, candidates
from orderbot.engines.reader.phrases import Phrase
from orderbot.engines.reader.tokens import Token, before
from orderbot.engines.reader.workbench import Workbench
from orderbot.ordering.cart import PREFIXES
from orderbot.ordering.menu import Dish
from orderbot.ordering.words import keys, listed

_ADDS = "add also another more"


def apply_phrases(bench: Workbench, phrases: Sequence[Phrase]) -> None:
    for phrase, following in zip(phrases, [*phrases[1:], Phrase([])], strict=False):
        bench.correcting |= phrase.opens_with("no actually wait sorry")
        bench.strays += phrase.strays
        is_alternative = phrase.link == "or" or (following.head and following.link == "or")
        if phrase.head is None:
            _without_dish(bench, phrase)
        elif _keeps_only(bench, phrase, phrase.head):
            continue
        elif phrase.head.amount == "none":
            _remove(bench, phrase, phrase.head)
        elif phrase.has("few"):
            bench.remark(f"How many {phrase.head.text} would you like?")
        elif is_alternative and not any(each.has("actually no change") for each in (phrase, following)):
            bench.remark("Which of those would you like?")
        elif not (following.head and following.link in ("for", "with") and _swaps_some(bench, phrase, phrase.head)):
            _with_dish(bench, phrase, phrase.head)
    bench.finish()


def _keeps_only(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """ "Just the X" and "remove everything but the X" take out the rest."""
    is_exception = phrase.has("all") and phrase.has("remove cancel without") and phrase.opens_with("but without")
    is_only = (
        phrase.opens_with("only") and phrase.has("the") and head.amount != "none" and not phrase.has(f"change {_ADDS}")
    )
    if (
        not (is_exception or is_only or (bench.keeping and phrase.link in ("and", "comma")))
        or phrase.wishes
        or phrase.quantity
    ):
        return False
    dishes = candidates(bench.menu, head)
    kept = [draft for draft in (bench.keeping or bench.live) if draft.is_one_of(dishes)]
    if kept:
        bench.keeping = bench.keeping or bench.live
        for draft in bench.keeping:
            draft.is_kept |= draft in kept
            draft.removed = not draft.is_kept
    return bool(kept)


def _remove(bench: Workbench, phrase: Phrase, head: Token) -> None:
    dishes = candidates(bench.menu, head)
    draft, newcomer = bench.find(head, dishes, phrase.wishes), bench.target
    if draft is None:
        if holding := list(dict.fromkeys(each.name for each in bench.live if each.is_one_of(dishes))):
            bench.remark(f"Which shall I take out: {listed(holding, 'or')}?")
        elif head.marks & {"remove", "cancel"}:
            bench.remark(f'There is no "{head.text}" in your cart.')
        return
    if "instead_of" in head.marks and newcomer is None:
        bench.displaced = draft.quantity
    elif "instead_of" in head.marks and newcomer and newcomer is not draft and not newcomer.is_counted:
        newcomer.quantity = draft.quantity
    if count := phrase.quantity or (1 if phrase.has("a") else None):
        draft.reduce(count)
    else:
        for each in [draft] if phrase.wishes else [each for each in bench.live if each.name == draft.name]:
            each.removed = True


def _swaps_some(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """In "swap one X for a Y", set that many apart for the next phrase to change."""
    whole = bench.find(head, candidates(bench.menu, head), phrase.wishes)
    if not (whole and phrase.has("change") and phrase.quantity and 0 < phrase.quantity <= whole.quantity):
        return False
    if phrase.quantity < whole.quantity:
        bench.divide(whole, [], phrase.quantity)
    else:
        bench.target = whole
    bench.named_for_change = True
    return True


def _with_dish(bench: Workbench, phrase: Phrase, head: Token) -> None:
    dishes = _narrowed(bench, phrase, candidates(bench.menu, head))
    name = dishes[0].name if len(dishes) == 1 else head.text
    quantity = _in_portions(phrase, head, dishes)
    if quantity is None and not bench.live and any(t.said == "both" and t.start < head.start for t in phrase.tokens):
        quantity = 2 if head.said.endswith("s") else None
    existing, target = bench.find(head, dishes, phrase.wishes), bench.current
    asked = next((d for d in reversed(bench.live) if d.awaits(name)), None)
    was_named, bench.named_for_change = bench.named_for_change and phrase.link != "and", False
    corrects = (
        phrase.opens_with("no actually")
        and not phrase.has("and")
        and not any(t.said.startswith("can ") for t in phrase.tokens)
    )
    swapping = was_named or (
        (corrects or phrase.has("change instead")) and not phrase.has(_ADDS) and not bench.displaced
    )
    if asked:
        asked.name, asked.dishes = name, dishes
        bench.edit(asked, phrase.wishes, quantity)
    elif existing and phrase.has("less"):
        existing.reduce(quantity or 1)
    elif existing and phrase.has("another more") and not phrase.wishes and (existing.line or not existing.wishes):
        bench.edit(existing, [], existing.quantity + (1 if quantity is None else quantity))
    elif existing and quantity and quantity < existing.quantity and _takes_some_of(phrase):
        bench.divide(existing, phrase.wishes, quantity)
    elif existing and not (was_named and existing is not target) and _is_about(bench, existing, phrase, quantity):
        bench.named_for_change = phrase.has("change") and not phrase.wishes and quantity is None
        bench.edit(existing, phrase.wishes, quantity)
    elif (
        swapping
        and not was_named
        and phrase.opens_with("the")
        and phrase.has("change")
        and not phrase.has("it for")
        and target
    ):
        bench.remark(f'There is no "{head.text}" in your cart.')
    elif swapping and target and (was_named or len(bench.live) == 1 or not phrase.has("instead") or target.line):
        bench.doubtful |= not (was_named or phrase.has("change instead"))
        if target.question:
            target.removed = True
            bench.add(name, dishes, quantity or target.quantity, phrase)
        else:
            target.become(name, dishes)
            bench.edit(target, phrase.wishes, quantity)
    elif phrase.wishes and _names_the_only_line(bench, phrase, head):
        bench.edit(bench.live[0], phrase.wishes, None)
        bench.doubtful = True
    else:
        bench.add(name, dishes, bench.displaced or None if quantity is None else quantity, phrase)


def _names_the_only_line(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """ "Add Y to my X", where the customer has mixed up what they ordered."""
    lead = [token.said for token in phrase.tokens if token.start < head.start][-2:]
    return len(bench.live) == 1 and lead == ["to", "my"]


def _takes_some_of(phrase: Phrase) -> bool:
    return bool(phrase.wishes) and phrase.has("change of_them") and not phrase.opens_with("it")


def _narrowed(bench: Workbench, phrase: Phrase, dishes: list[Dish]) -> list[Dish]:
    stocked = [dish for dish in dishes if dish.available]
    if stocked and phrase.has("cheapest dearest"):
        return [(min if phrase.has("cheapest") else max)(stocked, key=lambda dish: dish.price)]
    discussed = [dish for dish in bench.discussed if dish.name in {each.name for each in dishes}]
    return discussed if len(discussed) == 1 else dishes


def _is_about(bench: Workbench, existing: Draft, phrase: Phrase, quantity: float | None) -> bool:
    """Whether a dish that is already in the cart is being talked about, and not ordered again."""
    if phrase.has("the") and (phrase.wishes or phrase.has("change")) and quantity is None and not phrase.has("a"):
        return not phrase.has("another more") and (
            existing.line is not None or phrase.link != "and" or phrase.has("change")
        )
    if existing.line is None and quantity is None and not phrase.has("a") and _is_pointed_at(phrase):
        return True
    if [token.said for token in phrase.tokens if token.role not in ("and", "comma")][:2] in (
        ["for", "the"],
        ["on", "the"],
    ):
        return existing.line is not None and quantity is None
    if phrase.has(_ADDS) or (phrase.link == "and" and not phrase.has("change")):
        return False
    if phrase.has("change instead only") or (
        bench.correcting and (existing.line or phrase.opens_with("no actually wait sorry"))
    ):
        return True
    if existing.line is None:
        return False
    is_same = (quantity or 1) == existing.quantity and bench.shared(existing, phrase.wishes) == len(phrase.wishes)
    return (bench.restating and is_same) or (quantity is None and bool(phrase.wishes) and not phrase.has("a want verb"))


def _is_pointed_at(phrase: Phrase) -> bool:
    """As in "those X"."""
    lead = before(phrase.tokens, phrase.tokens.index(phrase.head), "filler") if phrase.head else None
    return lead is not None and lead.role in ("it", "all", "of_them") and not phrase.has("add another more")


def _in_portions(phrase: Phrase, head: Token, dishes: Sequence[Dish]) -> float | None:
    """Twelve of a dish that is named as six pieces is two portions."""
    pieces = dishes[0].name.partition(" ")[0] if len(dishes) == 1 else ""
    count = phrase.quantity
    if not (count and pieces.isdecimal() and int(pieces) > 1) or pieces in keys(head.text) or count % int(pieces):
        return count
    in_portions = any(token.said.endswith(" of") or token.role == "times" for token in phrase.tokens)
    return count if in_portions else count / int(pieces)


def _without_dish(bench: Workbench, phrase: Phrase) -> None:
    if _follow_pointer(bench, phrase):
        return
    if phrase.strays and not phrase.wishes and not phrase.has("change remove more less"):
        bench.strays += [token for token in phrase.tokens if token.role == "number"]  # it may count anything
        return
    target, count, wishes = bench.current, phrase.quantity, phrase.wishes
    asked = target.question if target else None
    if target and asked and 0 < abs(phrase.place) <= len(asked.candidates):
        _pick(bench, target, asked.candidates[phrase.place - (phrase.place > 0)], phrase)
    elif not asked and _takes_up_offer(bench, phrase):
        _take_discussed(bench, phrase)
    elif target is None:
        bench.held.append(phrase)
    elif phrase.has("remove cancel") and not wishes:
        _take_back(bench, phrase, target)
    elif phrase.has("less") and not wishes:
        target.reduce(count or 1)
    elif phrase.has("another") and wishes and bench.divided:
        _some_of(bench, bench.divided, phrase, 1)
    elif phrase.has("another") or (phrase.has("more") and count):
        if wishes or phrase.has("plain"):
            bench.add(target.name, target.dishes, count, phrase)
        else:
            target.quantity += count or 1
    elif phrase.has("other") or (phrase.place and (wishes or bench.divided)):
        _one_of_several(bench, phrase, target)
    elif phrase.has("all") and (wishes or count is not None):
        for draft in bench.all_meant:
            fitting = [wish for wish in wishes if wish.role != "option" or applies(bench.menu, wish, draft.dishes)]
            bench.edit(draft, fitting, count)
    elif count is not None and (wishes or phrase.has("plain not")):
        _some_of(bench, bench.divided or target, phrase, count)

    elif count is not None and phrase.has("add also"):
        target.quantity += count
    elif count is not None and target.is_counted and not (bench.correcting or phrase.has("change only")):
        bench.doubtful = True  # "two X, one for me" counts them again
    else:
        bench.edit(target, wishes, count)


def _follow_pointer(bench: Workbench, phrase: Phrase) -> bool:
    """ "The large one" is the line that is large, if there is one. True if that settles the phrase."""
    pointers = [wish for wish in phrase.wishes if "points" in wish.marks]
    meant = next((draft for draft in reversed(bench.live) if pointers and bench.shared(draft, pointers)), None)
    if meant is None or (bench.current and bench.current.question):
        return False
    phrase.wishes = [wish for wish in phrase.wishes if wish not in pointers]
    bench.target, meant.removed = meant, pointers[0].amount == "none"
    return meant.removed


def _takes_up_offer(bench: Workbench, phrase: Phrase) -> bool:
    """Whether the phrase asks for the dish that was just discussed."""
    if not bench.discussed or phrase.has("change remove not less cancel") or phrase.strays:
        return False
    if phrase.quantity is not None or phrase.place or phrase.has("cheapest dearest another"):
        return True
    if phrase.wishes and any(draft.is_one_of(bench.discussed) for draft in bench.live):
        return False
    asks_for_it = phrase.has("want verb add") and phrase.has("it some a") and not (phrase.wishes and phrase.has("for"))
    return asks_for_it or (bool(phrase.wishes) and not bench.live)


def _take_discussed(bench: Workbench, phrase: Phrase) -> None:
    dishes = _narrowed(bench, phrase, bench.discussed)
    if 0 < abs(phrase.place) <= len(dishes):
        dishes = [dishes[phrase.place - (phrase.place > 0)]]
    if dishes[1:] and not phrase.has("all"):
        bench.remark(f"Which would you like: {listed((dish.name for dish in dishes), 'or')}?")
        return
    bench.discussed = []
    for dish in dishes:
        bench.add(dish.name, [dish], phrase.quantity, phrase)


def _pick(bench: Workbench, draft: Draft, candidate: str, phrase: Phrase) -> None:
    if draft.question and draft.question.about == "option":
        draft.wishes.append(Wish(PREFIXES[draft.question.amount] + candidate))
    else:
        draft.name, draft.dishes = candidate, bench.menu.find_dishes(candidate)
    bench.edit(draft, phrase.wishes, phrase.quantity)


def _take_back(bench: Workbench, phrase: Phrase, target: Draft) -> None:
    if phrase.has("not") or phrase.strays:
        return
    if phrase.has("all"):
        for draft in bench.live:
            draft.removed = True
    elif placed := bench.at_place(phrase.place):
        placed.removed = True
    elif phrase.quantity or phrase.has("it") or not target.line:
        target.reduce(phrase.quantity or target.quantity)
    else:
        bench.remark('What shall I take out? You can also say "start over".')


def _some_of(bench: Workbench, whole: Draft, phrase: Phrase, count: float) -> None:
    """ "One large" is part of a line of two, or else one more of the same dish."""
    is_dividing = whole is bench.divided
    is_part = is_dividing or phrase.has("change of_them")
    if phrase.has("change") and phrase.opens_with("it") and not is_dividing:
        bench.edit(whole, phrase.wishes, count)
    elif 0 < count < whole.quantity and (is_part or not (phrase.link == "and" and whole.wishes)):
        bench.divide(whole, phrase.wishes, count)
    elif count == whole.quantity and (is_part or bench.correcting or whole.question):
        bench.edit(whole, phrase.wishes)
        bench.divided = None
    else:
        bench.add(whole.name, whole.dishes, count, phrase)


def _one_of_several(bench: Workbench, phrase: Phrase, target: Draft) -> None:
    """ "The first" or "the other"."""
    whole = bench.divided or target
    if phrase.place and whole.quantity > 1 and (len(bench.live) == 1 or not whole.line):
        bench.divide(whole, phrase.wishes, 1)
    elif draft := bench.divided or bench.at_place(phrase.place):
        bench.edit(draft, phrase.wishes)
    elif target.line and len(bench.live) > 1:
        bench.edit(next(draft for draft in reversed(bench.live) if draft is not target), phrase.wishes)
    else:
        bench.add(target.name, target.dishes, None, phrase)
