"""Apply a phrase that names no dish: it is about a line, an open question or a dish that was just discussed."""

from orderbot.engines.reader.draft import Draft, Wish
from orderbot.engines.reader.mentions import single_groups
from orderbot.engines.reader.phrases import Phrase
from orderbot.engines.reader.undoing import allow_again, put_back, undo
from orderbot.engines.reader.workbench import Workbench
from orderbot.ordering.items import PREFIXES
from orderbot.ordering.questions import Question
from orderbot.ordering.words import listed

_MOST_OF_EACH = 6


def follow_up(bench: Workbench, phrase: Phrase) -> None:
    if _follow_pointer(bench, phrase) or _goes_back(bench, phrase):
        return
    if _counts_something_else(bench, phrase):
        bench.strays += [token for token in phrase.tokens if token.role == "number"]
        return
    _aim_by_options(bench, phrase)
    target, count, wishes = bench.current, phrase.quantity, phrase.wishes
    asked = target.question if target else None
    if target and count and wishes and (share := _share(phrase, target, count)):
        bench.divide(target, wishes, share)
        return
    if target and asked and phrase.has("cheapest dearest") and target.dishes[1:]:
        _choose(bench, target, asked, bench.narrowed(phrase, list(target.dishes))[0].name)
    if target and asked and 0 < abs(phrase.place) <= len(asked.candidates):
        _choose(bench, target, asked, asked.candidates[phrase.place - (phrase.place > 0)])
        bench.edit(target, wishes, count)
    elif target and asked and not wishes and _wants_each(phrase, asked):
        _choose_each(bench, target, asked, count or 1)
    elif not asked and _takes_up_offer(bench, phrase):
        _take_discussed(bench, phrase)
    elif target is None:
        bench.held.append(phrase)
    elif phrase.factor and not wishes:
        is_for_all = phrase.has("all") or any(token.said.endswith("order") for token in phrase.tokens)
        for draft in bench.live if is_for_all else [target]:
            draft.quantity *= phrase.factor
    elif phrase.has("remove cancel") and not wishes:
        _take_back(bench, phrase, target)
    elif phrase.has("less") and not wishes:
        target.reduce(count or 1)
    elif phrase.has("another") and (wishes or phrase.has("plain")) and bench.divided:
        _some_of(bench, bench.divided, phrase, 1)
    elif phrase.has("another") or (phrase.has("more") and count):
        if wishes or phrase.has("plain"):
            bench.add(target.name, target.dishes, count, phrase)
        else:
            _repeat(bench, phrase, target)
    elif phrase.has("other") and not (wishes or phrase.has("plain not without")):
        if not asked:  # else "not X, the other one" has been answered by its first half
            bench.remark("Which one do you mean? Please give me its name.")
    elif phrase.has("other") or (phrase.place and (wishes or bench.divided)):
        _one_of_several(bench, phrase, target)
    elif phrase.has("all") and (wishes or count is not None):
        for draft in bench.all_meant:
            fitting = [wish for wish in wishes if bench.takes(draft.dishes, [wish])]
            bench.edit(draft, fitting, count)
    elif count is not None and (wishes or phrase.has("plain not without")):
        _some_of(bench, bench.divided or target, phrase, count)
    elif count is not None and phrase.has("add also"):
        target.quantity += count
    elif count is not None and target.is_counted and not (bench.correcting or phrase.has("change only total")):
        bench.doubtful = True  # "two X, one for me" counts them again
    else:
        bench.edit(target, wishes, count)


def _counts_something_else(bench: Workbench, phrase: Phrase) -> bool:
    """A number among unknown words, beside an address, or in place of a count that no line has."""
    if phrase.former_counts and phrase.former_counts.isdisjoint(draft.quantity for draft in bench.live):
        return True
    if phrase.has("change remove more less") or any(wish.role == "option" for wish in phrase.wishes):
        return False
    just_gave_it = bool(bench.state.details.address) and bench.state.earlier_lines is None and not bench.discussed
    is_bare = phrase.quantity is not None and not phrase.has("want verb add also another only total all times")
    is_beside_address = is_bare and (bench.has_address or (just_gave_it and not bench.state.questions))
    return is_beside_address or (phrase.is_clouded and (phrase.quantity is not None or not phrase.wishes))


def _aim_by_options(bench: Workbench, phrase: Phrase) -> None:
    """ "Not Y, Z" is about the line that has Y, "Z instead" about a rival of Z, and "one with Z" a line of several."""
    options = [wish for wish in phrase.wishes if wish.role == "option"]
    if phrase.quantity and options and not (bench.current and bench.current.question):
        takers = [draft for draft in bench.live if bench.takes(draft.dishes, options)]
        bench.aim_at(lambda draft: draft in takers and draft.quantity > (phrase.quantity or 0))
        bench.aim_at(lambda draft: draft in takers)
    elif refused := [wish for wish in phrase.wishes if wish.amount == "none"]:
        bench.aim_at(lambda draft: bool(bench.shared(draft, refused)))
    elif phrase.has("instead"):
        groups = {group for wish in phrase.wishes for group in single_groups(bench.menu, wish)}
        bench.aim_at(lambda draft: any(choice.group in groups for choice in (draft.line.choices if draft.line else ())))


def _goes_back(bench: Workbench, phrase: Phrase) -> bool:
    if phrase.has("undo") and not (phrase.has("not") or phrase.wishes or phrase.quantity):
        undo(bench)
        return True
    if phrase.wishes and phrase.has("back keep yes") and not phrase.has("add want"):
        return allow_again(bench, phrase.wishes)
    return phrase.has("back keep") and phrase.has("it") and not (phrase.has("not") or phrase.wishes) and put_back(bench)


def _repeat(bench: Workbench, phrase: Phrase, target: Draft) -> None:
    """ "Another" is one more of a line, "one more of each" of every line, and "the same" all of the last message's."""
    old = {line.id for line in bench.state.earlier_lines or ()}
    last = [draft for draft in bench.live if not draft.line] or [
        d for d in bench.live if d.line and d.line.id not in old
    ]
    if last[1:] and bench.state.earlier_lines is not None and any("same" in token.said for token in phrase.tokens):
        for draft in last:
            draft.quantity *= 1 + (phrase.quantity or 1)
    else:
        for draft in bench.live if phrase.has("all") else [target]:
            draft.quantity += phrase.quantity or 1


def _share(phrase: Phrase, whole: Draft, count: float) -> float:
    """How many "half of them" or "all but one" are, or 0."""
    if phrase.has_run("all but number") or phrase.has_run("all without number"):
        return max(whole.quantity - count, 0)
    return whole.quantity / 2 if count == 0.5 and whole.quantity % 2 == 0 else 0


def _wants_each(phrase: Phrase, question: Question) -> bool:
    """ "One of each", or "both" of two dishes."""
    is_both = question.about == "dish" and len(question.candidates) == 2
    said = {token.said for token in phrase.tokens}
    is_asked = "of each" in said or (is_both and "both" in said)
    return is_asked and not phrase.has("not no remove cancel") and len(question.candidates) <= _MOST_OF_EACH


def _choose_each(bench: Workbench, draft: Draft, question: Question, count: float) -> None:
    draft.quantity = count * len(question.candidates)
    for candidate in question.candidates[1:]:
        bench.divide(draft, [], count)
        _choose(bench, bench.drafts[-1], question, candidate)
    _choose(bench, draft, question, question.candidates[0])


def _follow_pointer(bench: Workbench, phrase: Phrase) -> bool:
    """ "The large one" is the line that is large, and "not six" the line of six. True if that settles the phrase."""
    bench.target = next((d for d in reversed(bench.live) if d.quantity in phrase.former_counts), bench.target)
    pointers = [wish for wish in phrase.wishes if "points" in wish.marks]
    meant = next((draft for draft in reversed(bench.live) if pointers and bench.shared(draft, pointers)), None)
    if meant is None or (bench.current and bench.current.question):
        return False
    phrase.wishes = [wish for wish in phrase.wishes if wish not in pointers]
    bench.target, meant.removed = meant, pointers[0].amount == "none"
    return meant.removed


def _takes_up_offer(bench: Workbench, phrase: Phrase) -> bool:
    """Whether the phrase asks for the dish that was just discussed."""
    if not bench.discussed or phrase.has("change remove not less cancel") or phrase.is_clouded:
        return False
    if phrase.quantity is not None or phrase.place or phrase.has("cheapest dearest another"):
        return True
    if phrase.has("no") or (phrase.wishes and any(draft.is_one_of(bench.discussed) for draft in bench.live)):
        return False
    asks_for_it = (
        phrase.has("want verb add") and phrase.has("it some a all") and not (phrase.wishes and phrase.has("for"))
    )
    return asks_for_it or (bool(phrase.wishes) and not bench.live)


def _take_discussed(bench: Workbench, phrase: Phrase) -> None:
    dishes = bench.narrowed(phrase, bench.discussed)
    if len(dishes) == 1 and (phrase.has("all") or phrase.place) and len(bench.state.discussed_before) == 1:
        dishes = bench.menu.find_dishes(*bench.state.discussed_before) + dishes  # they were asked about in turn
        dishes = list(dict.fromkeys(dishes))
    if 0 < abs(phrase.place) <= len(dishes):
        dishes = [dishes[phrase.place - (phrase.place > 0)]]
    if dishes[1:] and not phrase.has("all"):
        bench.remark(f"Which would you like: {listed((dish.name for dish in dishes), 'or')}?")
        return
    bench.discussed = []
    for dish in dishes:
        bench.add(dish.name, [dish], phrase.quantity, phrase)


def _choose(bench: Workbench, draft: Draft, question: Question, candidate: str) -> None:
    if question.about == "option":
        draft.wishes.append(Wish(PREFIXES[question.amount] + candidate))
    else:
        draft.name, draft.dishes = candidate, bench.menu.find_dishes(candidate)


def _take_back(bench: Workbench, phrase: Phrase, target: Draft) -> None:
    if phrase.has("not") or phrase.strays:
        return
    if phrase.has("all"):
        for draft in bench.live:
            draft.removed = True
    elif placed := bench.at_place(phrase.place):
        placed.removed = True
    elif phrase.has("other") and bench.target:
        for draft in bench.live:
            draft.removed = draft is not target
    elif bench.discussed and not bench.target and not target.question:
        bench.remark("I've left your cart as it is.")  # "it" is the dish that was only asked about
    elif (phrase.quantity or phrase.has("it") or not target.line) and not phrase.has("other"):
        target.reduce(phrase.quantity or _just_added(bench, target) or target.quantity)
    else:
        bench.remark('What shall I take out? You can also say "start over".')


def _just_added(bench: Workbench, draft: Draft) -> float:
    """How many the last change put on a line that was already there."""
    earlier = (line for line in bench.state.earlier_lines or () if draft.line and line.id == draft.line.id)
    return next((max(draft.quantity - line.quantity, 0) for line in earlier), 0)


def _some_of(bench: Workbench, whole: Draft, phrase: Phrase, count: float) -> None:
    """ "One large" is part of a line of two, or else one more of the same dish."""
    is_dividing = whole is bench.divided
    is_part = is_dividing or phrase.has("change of_them")
    is_restated = count == whole.quantity and phrase.link != "and" and not (whole.line or whole.wishes)
    if (phrase.has("change") and phrase.opens_with("it") and not is_dividing) or whole.is_bare or is_restated:
        bench.edit(whole, phrase.wishes, count)
        bench.divided = None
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
    elif any(token.is_a("onto") for token in phrase.tokens):
        bench.strays += phrase.wishes  # "Y on the other", with no other to put it on
    else:
        bench.add(target.name, target.dishes, None, phrase)
