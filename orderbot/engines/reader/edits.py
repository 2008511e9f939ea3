"""Stage 7: apply each phrase to the working copy of the cart."""

from collections.abc import Sequence

from orderbot.engines.reader.draft import Draft, Wish, drafts_of
from orderbot.engines.reader.mentions import applies, candidates
from orderbot.engines.reader.phrases import Phrase
from orderbot.engines.reader.tokens import Token
from orderbot.engines.reader.wishing import grant
from orderbot.ordering.cart import PREFIXES
from orderbot.ordering.menu import Dish, Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import keys, listed

_ADDS = ("add", "also", "another", "more")


class Editor:
    def __init__(self, menu: Menu, state: State, discussed: Sequence[str]) -> None:
        self.menu = menu
        self.drafts = drafts_of(menu, state)
        self.discussed = [menu.dishes[name] for name in discussed if name in menu.dishes]
        self.target: Draft | None = self.drafts[-1] if self.drafts else None  # what "it" means
        self.remarks: list[str] = []  # for the customer, about what was not done
        self.strays: list[Token] = []
        self.doubtful = False  # something was done that a model might do better
        self.correcting = False  # the message says "no" or "actually"
        self.restating = False  # the message says "yes", or how to hand over, so it may repeat the cart
        self._changing = False  # the last phrase named the line to change, and this one may say to what
        self._divided: Draft | None = None  # the line that "one ..., the other ..." is dividing
        self._held: list[Token] = []  # options that came before any dish

    @property
    def live(self) -> list[Draft]:
        return [draft for draft in self.drafts if not draft.removed]

    def apply(self, phrases: Sequence[Phrase]) -> None:
        for at, phrase in enumerate(phrases):
            self.correcting |= phrase.has("no", "actually", "wait")
            self.strays += phrase.strays
            following = phrases[at + 1] if at + 1 < len(phrases) else None
            is_alternative = phrase.tokens[0].role == "or" or (
                following and following.head and following.tokens[0].role == "or"
            )
            if phrase.head and phrase.head.amount == "none":
                self._remove(phrase, phrase.head)
            elif phrase.head and (phrase.has("few") or (is_alternative and not phrase.has("actually", "no", "change"))):
                self._remark(
                    f"How many {phrase.head.text} would you like?"
                    if phrase.has("few")
                    else "Which of those would you like?"
                )
            elif phrase.head:
                self._with_dish(phrase, phrase.head)
            else:
                self._without_dish(phrase)
        if self._held:
            self._remark(f"Which dish would you like with {listed(token.text for token in self._held)}?")

    def _remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def _in_cart(self, head: Token, dishes: Sequence[Dish], wishes: Sequence[Token] = ()) -> Draft | None:
        """The latest line that the words fit. Its options tell it from another line of the same dish."""
        fitting = [draft for draft in self.live if draft.is_one_of(dishes) or keys(draft.name) == keys(head.text)]
        if not fitting and head.dishes:
            fitting = [draft for draft in self.live if draft.name in head.dishes.part]
        if len({draft.name for draft in fitting}) > 1:
            return None
        return max(reversed(fitting), key=lambda draft: self._shared(draft, wishes), default=None)

    def _shared(self, draft: Draft, wishes: Sequence[Token]) -> int:
        names = (
            key.name
            for wish in wishes
            for dish in draft.dishes[:1]
            for key in self.menu.options_for(dish, wish.options)
        )
        return sum(name in draft.options for name in names)

    def _remove(self, phrase: Phrase, head: Token) -> None:
        dishes = candidates(self.menu, head)
        draft = self._in_cart(head, dishes, phrase.wishes)
        if draft is None:
            if holding := list(dict.fromkeys(each.name for each in self.live if each.is_one_of(dishes))):
                self._remark(f"Which shall I take out: {listed(holding, 'or')}?")
            elif head.marks & {"remove", "cancel"}:
                self._remark(f'There is no "{head.text}" in your cart.')
            return
        if (
            "instead_of" in head.marks
            and self.target
            and self.target is not draft
            and not self.target.line
            and self.target.quantity == 1
        ):
            self.target.quantity = draft.quantity
        if count := phrase.quantity or (1 if phrase.has("a") else None):
            self._reduce(draft, count)
        else:
            for each in [draft] if phrase.wishes else [each for each in self.live if each.name == draft.name]:
                each.removed = True

    def _reduce(self, draft: Draft, count: float) -> None:
        if count >= draft.quantity:
            draft.removed = True
        else:
            draft.quantity -= count

    def _with_dish(self, phrase: Phrase, head: Token) -> None:
        dishes = self._narrowed(phrase, candidates(self.menu, head))
        name = dishes[0].name if len(dishes) == 1 else head.text
        quantity = _in_portions(phrase, head, dishes)
        existing = self._in_cart(head, dishes, phrase.wishes)
        asked = next((d for d in reversed(self.live) if d.question and name in (*d.question.candidates, d.name)), None)
        swapping = (self._changing and not phrase.has("and")) or (
            phrase.has("change", "instead") and not phrase.has(*_ADDS)
        )
        was_changing, self._changing = self._changing, False
        if asked:
            asked.name, asked.dishes = name, dishes
            self._edit(asked, phrase, quantity)
        elif existing and phrase.has("less"):
            self._reduce(existing, quantity or 1)
        elif existing and phrase.has("another", "more") and not phrase.wishes:
            self.target = existing
            existing.quantity += 1 if quantity is None else quantity
        elif (
            existing
            and quantity
            and phrase.wishes
            and phrase.has("change", "of_them")
            and not phrase.has("it")
            and quantity < existing.quantity
        ):
            self._divide(existing, phrase, quantity)
        elif (
            existing
            and not (was_changing and existing is not self.target)
            and self._is_about(existing, phrase, quantity)
        ):
            self._changing = phrase.has("change") and not phrase.wishes and quantity is None
            self._edit(existing, phrase, quantity)
        elif swapping and phrase.has("the") and phrase.has("change") and not phrase.has("it", "for") and self.live:
            self._remark(f'There is no "{head.text}" in your cart.')
        elif swapping and self.target and not self.target.removed and not self.target.question:
            self._swap(self.target, name, dishes, phrase, quantity)
        elif phrase.has("the") and phrase.has("for") and phrase.has("add") and phrase.wishes and len(self.live) == 1:
            self._edit(self.live[0], phrase, None)  # the customer has mixed up what they ordered
            self.doubtful = True
        else:
            self._add(Draft(name, dishes, 1 if quantity is None else quantity), phrase)

    def _narrowed(self, phrase: Phrase, dishes: list[Dish]) -> list[Dish]:
        stocked = [dish for dish in dishes if dish.available]
        if stocked and phrase.has("cheapest", "dearest"):
            return [(min if phrase.has("cheapest") else max)(stocked, key=lambda dish: dish.price)]
        discussed = [dish for dish in dishes if dish in self.discussed] if dishes[1:] else []
        return discussed if len(discussed) == 1 else dishes

    def _is_about(self, existing: Draft, phrase: Phrase, quantity: float | None) -> bool:
        """Whether a dish that is already in the cart is being talked about, and not ordered again."""
        if phrase.has("the") and (phrase.wishes or phrase.has("change")) and quantity is None:
            return not phrase.has("another", "more") and (
                phrase.has("for") or not phrase.has("also") or not existing.wishes
            )
        if phrase.has(*_ADDS) or (phrase.tokens[0].role == "and" and not phrase.has("change")):
            return False
        if phrase.has("change", "instead", "only") or (
            self.correcting and (existing.line is not None or phrase.has("no", "actually"))
        ):
            return True
        is_same = (quantity or 1) == existing.quantity and self._shared(existing, phrase.wishes) == len(phrase.wishes)
        is_bare = quantity is None and not phrase.has("a", "want", "verb") and existing.line is not None
        return (self.restating and is_same and existing.line is not None) or (is_bare and bool(phrase.wishes))

    def _add(self, draft: Draft, phrase: Phrase) -> None:
        self.drafts.append(draft)
        self.doubtful |= not draft.dishes
        self._divided, held, self._held = None, self._held, []
        self._wish(draft, [*held, *phrase.wishes], beside=phrase.head)
        self.target = draft

    def _edit(self, draft: Draft, phrase: Phrase, quantity: float | None) -> None:
        if quantity is not None:
            draft.quantity = quantity
        self._wish(draft, phrase.wishes)
        self.target = draft

    def _swap(self, draft: Draft, name: str, dishes: Sequence[Dish], phrase: Phrase, quantity: float | None) -> None:
        draft.name, draft.dishes, draft.had = name, dishes, []
        draft.wishes = [
            wish for wish in draft.wishes if wish.option and dishes and wish.option.group in dishes[0].option_groups
        ]
        self._edit(draft, phrase, quantity)

    def _divide(self, whole: Draft, phrase: Phrase, count: float) -> None:
        whole.quantity -= count
        self._add(whole.copy(count), phrase)
        self._divided = whole

    def _without_dish(self, phrase: Phrase) -> None:
        target = self.target if self.target and not self.target.removed else next(reversed(self.live), None)
        count, asked = phrase.quantity, target.question if target else None
        offered = (
            [self.menu.dishes[n] for n in asked.candidates if n in self.menu.dishes]
            if asked and asked.about == "dish"
            else self.discussed
        )
        place = next((int(token.value) for token in phrase.tokens if token.role == "ordinal"), 0)
        if asked and target and place and abs(place) <= len(asked.candidates):
            self._pick(target, asked.candidates[place - (place > 0)], phrase)
        elif not asked and (dish := self._accepted(phrase, offered, place)):
            self.discussed = []
            self._add(Draft(dish.name, [dish], 1 if count is None else count), phrase)
        elif target is None:
            self._held += [wish for wish in phrase.wishes if wish.role == "option"]
            self.strays += [token for token in phrase.tokens if token.role in ("number", "another")]
            self.strays += [wish for wish in phrase.wishes if wish.role != "option"]
        elif phrase.has("remove", "cancel") and not phrase.wishes:
            self._take_back(phrase, target, place)
        elif phrase.has("less") and not phrase.wishes:
            self._reduce(target, count or 1)
        elif (
            phrase.has("another", "more")
            and not phrase.wishes
            and not phrase.has("plain")
            and (count or phrase.has("another"))
        ):
            target.quantity += count or 1
        elif phrase.has("another", "more") and (count or phrase.has("another")):
            self._add(Draft(target.name, target.dishes, count or 1), phrase)
        elif phrase.has("other"):
            others = [draft for draft in self.live if draft is not target]
            self._edit(self._divided or (others[-1] if others else target), phrase, None)
        elif count is not None and (phrase.wishes or phrase.has("plain")) and not asked:
            self._some_of(self._divided or target, phrase, count)
        elif phrase.has("all") and phrase.wishes:
            for draft in self.live:
                self._wish(
                    draft,
                    [wish for wish in phrase.wishes if wish.role != "option" or applies(self.menu, wish, draft.dishes)],
                )
        elif place and phrase.wishes:
            self._nth(target, phrase, place)
        elif count is not None and phrase.has("add", "also"):
            target.quantity += count
        else:
            self._edit(target, phrase, count)

    def _accepted(self, phrase: Phrase, offered: Sequence[Dish], place: int) -> Dish | None:
        """The dish just discussed, if the phrase asks for it."""
        if not offered or phrase.has("change", "remove", "not", "less", "cancel"):
            return None
        if phrase.has("cheapest", "dearest"):
            return next(iter(self._narrowed(phrase, list(offered))))
        if place and abs(place) <= len(offered):
            return sorted(offered, key=lambda dish: dish.price)[place - (place > 0)]
        takes_it = (
            phrase.has("want", "verb", "add")
            and phrase.has("it", "some", "a")
            and not (self.live and phrase.wishes and phrase.has("for"))
        )
        if phrase.quantity is None and not takes_it and not (phrase.wishes and not self.live):
            return None
        if len(offered) > 1:
            self._remark(f"Which would you like: {listed((dish.name for dish in offered), 'or')}?")
            phrase.quantity, phrase.wishes, phrase.tokens = None, [], []
            return None
        return offered[0]

    def _pick(self, draft: Draft, candidate: str, phrase: Phrase) -> None:
        if draft.question and draft.question.about == "option":
            draft.wishes.append(Wish(PREFIXES[draft.question.amount] + candidate))
        else:
            draft.name, draft.dishes = candidate, self.menu.find_dishes(candidate)
        self._edit(draft, phrase, phrase.quantity)

    def _take_back(self, phrase: Phrase, target: Draft, place: int) -> None:
        lines = sorted(
            (draft for draft in self.live if draft.line), key=lambda draft: draft.line.id if draft.line else 0
        )
        if phrase.has("not") or phrase.strays:
            return
        if place and abs(place) <= len(lines):
            lines[place - (place > 0)].removed = True
        elif phrase.quantity or phrase.has("it") or target.question or not target.line:
            self._reduce(target, phrase.quantity or target.quantity)
        else:
            self._remark('What shall I take out? You can also say "start over".')

    def _some_of(self, whole: Draft, phrase: Phrase, count: float) -> None:
        """ "One large" is part of a line of two, or else one more of the same dish."""
        is_part = (
            whole is self._divided
            or phrase.has("change", "of_them")
            or not (phrase.tokens[0].role == "and" and whole.wishes)
        )
        if phrase.has("change") and phrase.has("it") and whole is not self._divided:
            self._edit(whole, phrase, count)
        elif is_part and 0 < count < whole.quantity:
            self._divide(whole, phrase, count)
        elif count == whole.quantity and (whole is self._divided or phrase.has("change", "of_them") or self.correcting):
            self._edit(whole, phrase, None)
            self._divided = None
        else:
            self._add(Draft(whole.name, whole.dishes, count), phrase)

    def _nth(self, target: Draft, phrase: Phrase, place: int) -> None:
        whole = self._divided or target
        if whole.quantity > 1:
            self._divide(whole, phrase, 1)
        else:
            self._edit(self._divided or self.live[min(place, len(self.live)) - (place > 0)], phrase, None)

    def _wish(self, draft: Draft, tokens: Sequence[Token], beside: Token | None = None) -> None:
        """An option that this dish lacks goes to the latest dish that has it, unless it stands just before this one."""
        settled = list(draft.wishes)
        for token in tokens:
            owner = draft
            is_before = beside is not None and token.start < beside.start
            if (
                token.role == "option"
                and not is_before
                and draft.dishes
                and not applies(self.menu, token, draft.dishes)
            ):
                others = (each for each in reversed(self.live) if not (beside and each.line))
                owner = next((each for each in others if applies(self.menu, token, each.dishes)), draft)
            self.doubtful |= not grant(self.menu, owner, token, settled if owner is draft else list(owner.wishes))


def _in_portions(phrase: Phrase, head: Token, dishes: Sequence[Dish]) -> float | None:
    """Twelve of a dish that is named as six pieces is two portions."""
    count = phrase.quantity
    pieces = keys(dishes[0].name)[0] if len(dishes) == 1 and keys(dishes[0].name) else ""
    if count and pieces.isdecimal() and int(pieces) > 1 and pieces not in keys(head.text) and count % int(pieces) == 0:
        in_portions = any(token.said.endswith(" of") or token.role == "times" for token in phrase.tokens)
        return count if in_portions or dishes[0].name[len(pieces)] != " " else count / int(pieces)
    return count
