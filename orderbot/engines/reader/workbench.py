"""The working copy of the cart while one message is read, and what the message's "it" and "the other" mean."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from orderbot.engines.reader.draft import Draft, drafts_of
from orderbot.engines.reader.mentions import applies
from orderbot.engines.reader.options import drop_vague_wishes, grant
from orderbot.engines.reader.phrases import Phrase
from orderbot.engines.reader.tokens import Token
from orderbot.ordering.dishes import Dish
from orderbot.ordering.matching.spelling import is_everyday
from orderbot.ordering.menu import Menu
from orderbot.ordering.state import State
from orderbot.ordering.words import keys, listed


class Workbench:
    def __init__(self, menu: Menu, state: State, discussed: Sequence[str], restating: bool) -> None:
        self.menu, self.state = menu, state
        self.drafts = drafts_of(menu, state)
        self.discussed = [menu.dishes[name] for name in dict.fromkeys(discussed) if name in menu.dishes]
        self.restating = restating  # the message says yes, or how to hand over, so it may repeat the cart
        self.has_address = False  # so a number by itself is more likely a part of that
        self.correcting = False  # the message has said "no" or "actually"
        self.recounting = False  # the last dish was a line that got a new count, and the next may be too
        self.named_for_change = False  # the last phrase named a line to change, and the next may say to what
        talked_of = [draft for draft in self.drafts if draft.line and draft.is_one_of(self.discussed)]
        self.target = talked_of[-1] if talked_of and len(self.discussed) == 1 and not state.questions else None
        self.divided: Draft | None = None  # the line that "one ..., the other ..." is dividing
        self.displaced: float = 0  # the quantity of what "instead of" took out, for the dish to come
        self.each: float | None = None  # the count in "two each of X and Y"
        self.keeping: list[Draft] = []  # the lines that "just the X and the Y" chooses among
        self.held: list[Phrase] = []  # phrases that came before any dish
        self.remarks: list[str] = []  # for the customer, about what was not done
        self.strays: list[Token] = []
        self.doubtful = False  # something was done that a model might do better

    @property
    def live(self) -> list[Draft]:
        return [draft for draft in self.drafts if not draft.removed]

    @property
    def current(self) -> Draft | None:
        """What "it" means."""
        return self.target if self.target and not self.target.removed else next(reversed(self.live), None)

    @property
    def all_meant(self) -> list[Draft]:
        """What "both" and "each" mean: a line of several that was just ordered, this message's lines, or all."""
        new = [draft for draft in self.live if not draft.line and not draft.question]
        return new[-1:] if new and new[-1].quantity > 1 else new if new[1:] else self.live

    def aim_at(self, fits: Callable[[Draft], bool]) -> None:
        """Unless this message has picked a line, "it" is the latest that fits."""
        self.target = self.target or next(filter(fits, reversed(self.live)), None)

    def at_place(self, place: int) -> Draft | None:
        shown = sorted(self.live, key=lambda draft: draft.line.id if draft.line else float("inf"))
        return shown[place - (place > 0)] if 0 < abs(place) <= len(shown) else None

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def find(self, head: Token, dishes: Sequence[Dish], wishes: Sequence[Token]) -> Draft | None:
        """The latest line that the words fit. Its options tell it from another line of the same dish."""
        names, said = {dish.name for dish in dishes}, keys(head.text)
        fitting = [draft for draft in self.live if draft.name in names or keys(draft.name) == said]
        if not fitting and head.dishes and not head.is_whole_dish:
            fitting = [draft for draft in self.live if draft.name in head.dishes.part]
        if len({draft.name for draft in fitting}) > 1:
            return None
        return max(reversed(fitting), key=lambda draft: self.shared(draft, wishes), default=None)

    def narrowed(self, phrase: Phrase, dishes: list[Dish]) -> list[Dish]:
        stocked = [dish for dish in dishes if dish.available]
        if stocked and phrase.has("cheapest dearest"):
            return [(min if phrase.has("cheapest") else max)(stocked, key=lambda dish: dish.price)]
        others = [dish for dish in dishes if not any(draft.is_one_of([dish]) for draft in self.drafts)]
        if phrase.has("other") and len(others) == 1:
            return others
        discussed = [dish for dish in self.discussed if dish.name in {each.name for each in dishes}]
        return discussed if len(discussed) == 1 else dishes

    def set_apart(self, whole: Draft, count: float | None) -> bool:
        """In "swap one X for a Y", the next phrase is to change that many."""
        if not (count and 0 < count <= whole.quantity):
            return False
        if count < whole.quantity:
            self.divide(whole, [], count)
        else:
            self.target = whole
        self.named_for_change = True
        return True

    def shared(self, draft: Draft, wishes: Sequence[Token]) -> int:
        meanings = (self.menu.options_for(dish, wish.options) for wish in wishes for dish in draft.dishes[:1])
        return sum(any(text.endswith(key.name) for key in found for text in draft.options) for found in meanings)

    def add(self, name: str, dishes: Sequence[Dish], quantity: float | None, phrase: Phrase) -> None:
        """In "one large and one small X", the phrases held so far are about this dish too."""
        held, self.held = self.held, []
        wishes = list(phrase.wishes)
        for earlier in held:
            is_apart = (phrase.has("want verb") and phrase.has("a number")) or not self.takes(dishes, earlier.wishes)
            if _is_counted(earlier) and is_apart and self._imply([earlier]):
                continue
            is_listed = quantity is not None or (phrase.has("a") and phrase.link in ("and", "comma"))
            if earlier.quantity is not None and (earlier.wishes or earlier.has("plain")) and is_listed:
                self.add(name, dishes, earlier.quantity, earlier)
            else:
                wishes[:0] = earlier.wishes
                quantity = earlier.quantity if quantity is None else quantity
        draft = Draft(name, dishes, 1 if quantity is None else quantity, is_counted=quantity is not None)
        draft.is_bare = not (wishes or draft.is_counted or phrase.has("a the"))
        self.drafts.append(draft)
        self.doubtful |= not dishes or _is_a_long_shot(phrase, dishes)
        self.divided, self.displaced, self.target = None, 0, draft
        self._wish(draft, wishes, phrase.head)

    def edit(self, draft: Draft, wishes: Sequence[Token], quantity: float | None = None) -> None:
        draft.quantity = draft.quantity if quantity is None else quantity
        draft.is_bare &= not wishes and quantity is None
        self.target = draft
        self._wish(draft, wishes, None)

    def divide(self, whole: Draft, wishes: Sequence[Token], count: float) -> None:
        whole.quantity -= count
        part = replace(whole, quantity=count, wishes=list(whole.wishes), line=None, question=None)
        part.had = list(whole.known) if whole.question else whole.had
        self.drafts.append(part)
        self.edit(part, wishes)
        self.divided = whole

    def _wish(self, draft: Draft, tokens: Sequence[Token], head: Token | None) -> None:
        """An option that this dish lacks goes to the latest dish that has it, unless it stands just before this one."""
        settled = list(draft.wishes)
        for token in tokens:
            if variety := self._variety(draft, token):
                draft.become(variety.name, [variety])
                continue
            owner, is_before = draft, head is not None and token.start < head.start
            if (
                token.role == "option"
                and not is_before
                and draft.dishes
                and not applies(self.menu, token, draft.dishes)
            ):
                others = (each for each in reversed(self.live) if not (head and each.line))
                owner = next((each for each in others if applies(self.menu, token, each.dishes)), draft)
            self.doubtful |= not grant(self.menu, owner, token, settled if owner is draft else list(owner.wishes))

    def _variety(self, draft: Draft, token: Token) -> Dish | None:
        """The dish that "X, make it Y" means, if Y is no option of X and the menu has a "Y X"."""
        if token.amount != "regular" or not draft.dishes or applies(self.menu, token, draft.dishes):
            return None
        names = (draft.name, *(() if draft.dishes[1:] else draft.dishes[0].aliases))
        found = {dish for name in names for dish in self.menu.find_dishes(f"{token.text} {name}")}
        return found.pop() if len(found) == 1 and found != set(draft.dishes) else None

    def takes(self, dishes: Sequence[Dish], wishes: Iterable[Token]) -> bool:
        return all(applies(self.menu, wish, dishes) for wish in wishes if wish.role == "option")

    def _imply(self, phrases: Sequence[Phrase]) -> bool:
        """Options that name no dish may imply one: the only one that takes them all."""
        options = {wish.said: wish for phrase in phrases for wish in phrase.wishes if wish.role == "option"}.values()
        dishes = self.menu.dishes.values() if len(options) > 1 and any(map(_is_counted, phrases)) else ()
        takers = list(islice((dish for dish in dishes if self.takes([dish], options)), 2))
        for phrase in (phrase for phrase in phrases if phrase.wishes and len(takers) == 1):
            if _is_counted(phrase) or not self.current:
                self.add(takers[0].name, takers, phrase.quantity, phrase)
            else:
                self.edit(self.current, phrase.wishes)
        return len(takers) == 1

    def finish(self) -> None:
        held, self.held = self.held, []
        options = dict.fromkeys(wish.text for phrase in held for wish in phrase.wishes if wish.role == "option")
        if not options:
            self.strays += [t for phrase in held for t in phrase.tokens if t.role in ("number", "another", "unknown")]
        elif not self._imply(held):
            self.remark(f"Which dish would you like with {listed(options)}?")
        for draft in self.drafts:
            drop_vague_wishes(draft)


def _is_counted(phrase: Phrase) -> bool:
    return bool(phrase.wishes) and bool(phrase.quantity or phrase.has("a"))


def _is_a_long_shot(phrase: Phrase, dishes: Sequence[Dish]) -> bool:
    """One everyday word stands for a long name, or options may tell which of several dishes is meant."""
    head = phrase.head
    if head is None or head.is_whole_dish or "offered" in head.marks:
        return False
    return (
        bool(phrase.wishes)
        if dishes[1:]
        else len(head.words) == 1 and is_everyday(head.said) and len(keys(dishes[0].name)) > 2
    )
