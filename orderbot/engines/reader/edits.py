"""Stage 9: apply each phrase to the working copy of the cart."""

from collections.abc import Sequence
from math import inf

from orderbot.engines.reader.draft import Draft
from orderbot.engines.reader.followups import follow_up
from orderbot.engines.reader.mentions import candidates
from orderbot.engines.reader.phrases import Phrase
from orderbot.engines.reader.tokens import Token, before
from orderbot.engines.reader.undoing import put_back
from orderbot.engines.reader.workbench import Workbench
from orderbot.ordering.dishes import Dish
from orderbot.ordering.words import keys, listed

_ADDS = "add also another more"


def apply_phrases(bench: Workbench, phrases: Sequence[Phrase]) -> None:
    for phrase, following in zip(phrases, [*phrases[1:], Phrase([])], strict=False):
        bench.correcting |= phrase.opens_with("no actually wait sorry")
        bench.strays += phrase.strays
        is_alternative = phrase.link == "or" or (following.head and following.link == "or")
        if phrase.head is None:
            follow_up(bench, phrase)
        elif _keeps_only(bench, phrase, phrase.head):
            continue
        elif phrase.head.amount == "none":
            _remove(bench, phrase, phrase.head)
        elif phrase.has("back keep undo") and _keeps(bench, phrase, phrase.head):
            continue
        elif phrase.has("few"):
            bench.remark(f"How many {phrase.head.text} would you like?")
        elif is_alternative and not any(each.has("actually no change") for each in (phrase, following)):
            bench.remark("Which of those would you like?")
        elif not (
            following.head and following.link in ("for", "with", "a") and _swaps_some(bench, phrase, phrase.head)
        ):
            is_for_next = following.head is not None and following.head.amount == "none"
            displaces = is_for_next or any(draft.removed for draft in bench.drafts)
            _with_dish(bench, phrase, phrase.head, displaces)
    bench.finish()


def _keeps_only(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """ "Just the X" and "remove everything but the X" take out the rest."""
    is_exception = phrase.has("remove cancel without") and (phrase.has_run("all but") or phrase.has_run("all without"))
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


def _keeps(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """ "Keep the X" adds none, and "put the X back" restores it as it was."""
    dishes = candidates(bench.menu, head)
    for draft in bench.drafts:
        draft.removed &= not (phrase.has("keep") and draft.is_one_of(dishes))
    if kept := bench.find(head, dishes, phrase.wishes):
        if phrase.has("keep") and phrase.has("the it") and not phrase.has(_ADDS):
            bench.edit(kept, phrase.wishes, phrase.quantity)
            return True
        return phrase.quantity is None and not phrase.has("a") and (put_back(bench, dishes) or phrase.has("the"))
    return not (phrase.quantity or phrase.wishes) and put_back(bench, dishes)


def _remove(bench: Workbench, phrase: Phrase, head: Token) -> None:
    dishes = candidates(bench.menu, head)
    if "guessed" in head.marks:  # "I don't ... the X" may mean anything
        bench.strays.append(head)
        return
    if (asked := bench.current) and asked.question and asked.question.about == "dish" and "not" in head.marks:
        left = [dish for dish in asked.dishes if dish not in dishes]
        if len(left) == 1 < len(asked.dishes):  # "not the X one" answers a choice of two
            asked.name, asked.dishes = left[0].name, left
            return
    draft, count = bench.find(head, dishes, phrase.wishes), phrase.quantity or (1 if phrase.has("a") else None)
    if draft and "instead_of" in head.marks and phrase.opens_with("it") and len(bench.discussed) == 1:
        bench.add(bench.discussed[0].name, bench.discussed, None, Phrase([]))
    newcomer = bench.target if bench.target and not bench.target.line else None
    if draft is None or (head.is_section and not draft.line):
        holding = [each for each in bench.live if each.is_one_of(dishes) and (each.line or not head.is_section)]
        if holding and (phrase.has("all") or (head.is_section and head.said.endswith("s"))):
            for each in holding:
                each.removed = True
        elif holding:
            bench.remark(f"Which shall I take out: {listed(dict.fromkeys(each.name for each in holding), 'or')}?")
        elif head.marks & {"remove", "cancel"}:
            bench.remark(f'There is no "{head.text}" in your cart.')
        return
    if "instead_of" in head.marks and newcomer is None:
        bench.displaced = count or draft.quantity
    elif "instead_of" in head.marks and newcomer and newcomer is not draft and not newcomer.is_counted:
        newcomer.quantity = count or draft.quantity
    if count:
        draft.reduce(count)
    else:
        for each in [draft] if phrase.wishes else [each for each in bench.live if each.name == draft.name]:
            each.removed = True


def _swaps_some(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    whole = bench.find(head, candidates(bench.menu, head), phrase.wishes)
    return whole is not None and phrase.has("change") and bench.set_apart(whole, phrase.quantity)


def _with_dish(bench: Workbench, phrase: Phrase, head: Token, displaces: bool) -> None:
    """With `displaces`, the message names what this dish replaces, so no other line gives way to it."""
    dishes = bench.narrowed(phrase, candidates(bench.menu, head))
    name = dishes[0].name if len(dishes) == 1 else head.text
    quantity = _in_portions(phrase, head, dishes)
    if quantity is None and not bench.live and any(t.said == "both" and t.start < head.start for t in phrase.tokens):
        quantity = 2 if head.said.endswith("s") else None
    bench.each = quantity if phrase.has_run("number all") else bench.each if phrase.link in ("and", "comma") else None
    quantity = bench.each if quantity is None and not phrase.has("a") else quantity
    if phrase.has("instead") or phrase.has_run("change number"):
        bench.aim_at(lambda draft: bool(dishes and draft.dishes) and draft.dishes[0].category == dishes[0].category)
    existing, target = bench.find(head, dishes, phrase.wishes), bench.current
    asked = next((d for d in reversed(bench.live) if d.awaits(name)), None)
    was_named, bench.named_for_change = bench.named_for_change and phrase.link != "and", False
    is_for_some = phrase.has_run("change number for") or (
        phrase.has("change") and phrase.has("of_them") and not existing
    )
    if target and target.quantity > (quantity or inf) and is_for_some:
        bench.divide(target, [], quantity or 1)
        existing, target, was_named = None, bench.current, True
    was_recounting, bench.recounting = bench.recounting and not phrase.has(f"{_ADDS} want verb"), False
    corrects = (
        phrase.opens_with("no actually")
        and not phrase.has("and")
        and not any(t.said.startswith("can ") for t in phrase.tokens)
    )
    swapping = was_named or (
        (corrects or phrase.has("change instead"))
        and not phrase.has(f"{_ADDS} keep")
        and not (bench.displaced or displaces)
    )
    if asked:
        asked.name, asked.dishes = name, dishes
        bench.edit(asked, phrase.wishes, quantity)
    elif existing and phrase.factor:
        bench.edit(existing, phrase.wishes, existing.quantity * phrase.factor)
    elif existing and phrase.has("less minus"):
        existing.reduce(abs(quantity or 1))
    elif not existing and phrase.has("the") and _is_plain_request(phrase) and put_back(bench, dishes):
        pass
    elif existing and phrase.has("another more") and not phrase.wishes and (existing.line or not existing.wishes):
        bench.edit(existing, [], existing.quantity + (1 if quantity is None else quantity))
    elif existing and quantity and quantity < existing.quantity and _takes_some_of(phrase):
        bench.divide(existing, phrase.wishes, quantity)
    elif existing and existing.line and quantity and was_recounting:
        bench.edit(existing, phrase.wishes, quantity)
        bench.recounting = True
    elif existing and not (was_named and existing is not target) and _is_about(bench, existing, phrase, quantity):
        bench.recounting = existing.line is not None and quantity is not None
        bench.named_for_change = phrase.has("change") and not phrase.wishes and quantity is None
        bench.edit(existing, phrase.wishes, quantity)
    elif (
        swapping
        and not was_named
        and phrase.opens_with("the")
        and phrase.has("change")
        and not (phrase.has("it for") or any(token.is_a("misheard") for token in phrase.tokens))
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
    elif existing and existing.line and phrase.strays and not phrase.has("add another more want verb and"):
        bench.strays.append(head)  # something unknown is to be done with it
    elif phrase.wishes and _names_the_only_line(bench, phrase, head):
        bench.edit(bench.live[0], phrase.wishes, None)
        bench.doubtful = True
    else:
        bench.add(name, dishes, bench.displaced or None if quantity is None else quantity, phrase)


def _names_the_only_line(bench: Workbench, phrase: Phrase, head: Token) -> bool:
    """ "Add Y to my X", where the customer has mixed up what they ordered."""
    lead = [token.said for token in phrase.tokens if token.start < head.start][-2:]
    return len(bench.live) == 1 and lead == ["to", "my"]


def _is_plain_request(phrase: Phrase) -> bool:
    return not (phrase.quantity or phrase.wishes or phrase.has("change instead for"))


def _takes_some_of(phrase: Phrase) -> bool:
    is_a_part = phrase.has("change of_them") or phrase.puts_onto("number")
    return bool(phrase.wishes) and is_a_part and not phrase.opens_with("it")


def _is_about(bench: Workbench, existing: Draft, phrase: Phrase, quantity: float | None) -> bool:
    """Whether a dish that is already in the cart is being talked about, and not ordered again."""
    if existing.line is None and _is_said_again(existing, phrase):
        return True
    if existing.line is None and existing.wishes and _describes_another(bench, existing, phrase):
        return False
    if phrase.has("the") and (phrase.wishes or phrase.has("change")) and quantity is None and not phrase.has("a"):
        is_listed = (
            existing.line is None and phrase.link == "and" and not (phrase.has("change") or phrase.puts_onto("the"))
        )
        return not (phrase.has("another more") or is_listed)
    if existing.line is None and quantity is None and not phrase.has("a") and _is_pointed_at(phrase):
        return True
    if [token.said for token in phrase.tokens if token.role not in ("and", "comma")][:2] in (
        ["for", "the"],
        ["on", "the"],
    ):
        return quantity is None
    is_same = (quantity or 1) == existing.quantity and bench.shared(existing, phrase.wishes) == len(phrase.wishes)
    is_a_reminder = (
        phrase.has("the") and quantity is None and (phrase.strays or phrase.tokens[0].said.endswith("forget"))
    )
    if existing.line and not phrase.has(_ADDS) and ((bench.restating and is_same) or is_a_reminder):
        return True
    if phrase.has(_ADDS) or (phrase.link == "and" and not phrase.has("change only total")):
        return False
    if phrase.has("change instead total former") or phrase.opens_with("only") or phrase.has_run("the dish for number"):
        return True
    if bench.correcting and (existing.line or phrase.opens_with("no actually wait sorry")):
        return True
    return existing.line is not None and quantity is None and bool(phrase.wishes) and not phrase.has("a want verb")


def _describes_another(bench: Workbench, existing: Draft, phrase: Phrase) -> bool:
    """A new request for "a small X" or "the small X", after a large one in the same message."""
    leading = [wish for wish in phrase.wishes if phrase.head and wish.start < phrase.head.start]
    is_correction = bench.correcting or phrase.has("change instead") or any(t.is_a("onto") for t in phrase.tokens[:4])
    differs = bench.shared(existing, leading) < len(leading) or phrase.has("a")
    return phrase.has("want") and differs and not is_correction


def _is_said_again(existing: Draft, phrase: Phrase) -> bool:
    """ "I want X, a large X", "an X sounds good, so one X", or an X that ends its own list of options."""
    if phrase.has(_ADDS):
        return False
    if phrase.quantity is None and not phrase.has("a the want verb"):
        return bool(phrase.wishes and existing.wishes) and not phrase.has("with without comma") and phrase.link == "and"
    is_summed_up = not existing.wishes and any(token.said == "so" for token in phrase.tokens)
    return phrase.link != "and" and (is_summed_up or (existing.is_bare and phrase.has("want verb")))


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
