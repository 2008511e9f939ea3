"""Put the options on one dish: what was wished for, then each group's defaults, maximum and minimum."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from orderbot.ordering import problems
from orderbot.ordering.cart import SIDES, Choice, Line, Side
from orderbot.ordering.dishes import Dish, Group, OptionId, Part, is_size
from orderbot.ordering.editing.selection import Wish
from orderbot.ordering.items import NOTES_APART
from orderbot.ordering.matching.option_words import LEADS
from orderbot.ordering.menu import Menu
from orderbot.ordering.outcome import Problem
from orderbot.ordering.refusal import Refusal
from orderbot.ordering.words import keys

_NOTE_LENGTH = 200


class Doubt(NamedTuple):
    """A wish that could mean several options, or a group that has too few or too many."""

    options: Sequence[OptionId]
    wish: Wish | None = None
    side: Side | None = None


class DishDraft:
    """The wishes change `base`. In a deal, `part` fixes some options."""

    def __init__(self, menu: Menu, dish: Dish, base: Line | None = None, part: Part | None = None) -> None:
        self.menu, self.dish = menu, dish
        self.problems: list[Problem] = []
        self.doubts: list[Doubt] = []
        self._fixed = menu.fixed_options(dish, part)
        self._notes = base.note.split(NOTES_APART) if base and base.note else []
        self._choices = [choice for choice in (base.choices if base else ()) if not self._fixed_rival(choice.key)]
        self._choices += [Choice(group=key.group, name=key.name) for key in self._fixed if not self._of(key)]
        self._earlier = set(self._choices)  # these give way to new ones
        self._times_said: Counter[OptionId] = Counter()

    def line(self, quantity: int = 1) -> Line:
        note = NOTES_APART.join(self._notes)
        return Line(dish=self.dish.name, quantity=quantity, choices=tuple(self._choices), note=note)

    def grant(self, wish: Wish) -> None:
        found = wish.on(self.dish)
        found = self._refused(found, wish) if wish.amount == "none" else found
        if not found:
            self._note(wish)
        elif wish.amount == "none":
            for key in found:
                self._leave_off(key, wish.side if self.menu.groups[key.group].halves else None)
        elif len(found := self._narrowed(found)) > 1:
            self.doubts.append(Doubt(found, wish))
        elif obstacle := self._obstacle(found[0], wish):
            self.problems.append(obstacle)
        else:
            self._take(found[0], wish)

    def needs(self, wish: Wish) -> bool:
        """Whether the wish makes a choice that would otherwise be asked for."""
        groups = (self.menu.groups[key.group] for key in wish.on(self.dish))
        return any(self._is_short(group) and not any(each.default for each in group.options) for group in groups)

    def holds(self, wish: Wish) -> bool:
        return any(map(self._of, wish.options))

    def forbids(self, wish: Wish) -> bool:
        return any(map(self._fixed_rival, wish.on(self.dish)))

    def settle(self) -> None:
        for group in self.menu.groups_of(self.dish):
            if group.max == 1:
                self._displace_earlier(group)
            if group.max and max(self._count(group, side) for side in SIDES) > group.max:
                self._refuse_excess(group, group.max)
            elif not any(key.group == group.name for doubt in self.doubts for key in doubt.options):
                self._fill(group)

    def _of(self, key: OptionId) -> list[Choice]:
        return [choice for choice in self._choices if choice.key == key]

    def _taken(self, group: Group) -> list[Choice]:
        return [choice for choice in self._choices if choice.group == group.name and choice.amount != "none"]

    def _count(self, group: Group, side: Side) -> int:
        return sum(choice.count for choice in self._taken(group) if choice.covers(side))

    def _is_short(self, group: Group) -> bool:
        return any(self._count(group, side) < group.min for side in SIDES)

    def _was_taken(self, key: OptionId) -> bool:
        return any(choice in self._earlier and choice.amount != "none" for choice in self._of(key))

    def _refused(self, found: list[OptionId], wish: Wish) -> list[OptionId]:
        """ "No sauce" is not just the sauces with that word, nor "no cheese" the Extra Cheese. They are notes."""
        said, options = set(keys(wish.words)), self.menu.options
        if there := [key for key in found if self._was_taken(key)]:
            return there
        named = [key for key in found if any(said >= {*keys(name)} for name in (key.name, *options[key].aliases))]
        alone = [key for key in found if not found[1:] and LEADS.isdisjoint(keys(key.name))]
        return named or [key for key in found if options[key].default or key in self._fixed] or alone

    def _fixed_rival(self, key: OptionId) -> OptionId | None:
        """The deal's large pizza cannot be a small one."""
        rivals = (fixed for fixed in self._fixed if fixed.group == key.group and key not in self._fixed)
        return next((fixed for fixed in rivals if self.menu.groups[key.group].max == 1), None)

    def _narrowed(self, found: list[OptionId]) -> list[OptionId]:
        """A name in two groups means the required group that is still empty: the first, if they offer the same."""
        if len({key.name for key in found}) > 1:
            return found
        short = [key for key in found if self._is_short(self.menu.groups[key.group])]
        lists = {tuple(option.name for option in self.menu.groups[key.group].options) for key in short}
        return (short[:1] if len(lists) == 1 else short) or found

    def _obstacle(self, key: OptionId, wish: Wish) -> Problem | None:
        if not self.menu.options[key].available:
            return problems.OptionSoldOut(key.name)
        if fixed := self._fixed_rival(key):
            return problems.OptionIsFixed(self.dish.name, fixed.name)
        return problems.NoHalves(key.name) if wish.side and not self.menu.groups[key.group].halves else None

    def _take(self, key: OptionId, wish: Wish) -> None:
        group, amount, count = self.menu.groups[key.group], wish.amount, wish.count or 1
        if amount != "regular" and is_size(key.group):  # a size is not a portion to charge twice
            self.problems.append(problems.NoSuchSize(wish.words, key.name))
            amount = "regular"
        if count > 1 and not group.repeats:
            self.problems.append(problems.NoRepeats(key.name))
            count = 1
        self._times_said[key] += count
        same = next((each for each in self._taken(group) if (each.key, each.side) == (key, wish.side)), None)
        if same and group.repeats and wish.count is None:  # said again it is one more, unless it only repeats the line
            count = same.count + (self._times_said[key] > same.count or self._is_short(group))
        self._set(Choice(group=key.group, name=key.name, amount=amount, side=wish.side, count=count))

    def _leave_off(self, key: OptionId, side: Side | None) -> None:
        """Taking back an extra restores the plain dish. Leaving off part of the dish must reach the kitchen."""
        if key in self._fixed and self.menu.groups[key.group].min:
            self.problems.append(problems.OptionIsFixed(self.dish.name, key.name))
            return
        is_an_ingredient = keys(key.name) in map(keys, self.dish.ingredients)
        comes_with_it = self.menu.options[key].default or key in self._fixed or is_an_ingredient
        was_an_extra = self._was_taken(key) and not comes_with_it
        self._set(Choice(group=key.group, name=key.name, amount="none", side=side))
        if was_an_extra:
            self._replace(self._of(key), [choice for choice in self._of(key) if choice.amount != "none"])

    def _set(self, new: Choice) -> None:
        """What was all over stays on the other half, unless the wish only moves it. Two like halves are a whole."""
        same, other = self._of(new.key), [side for side in SIDES if not new.covers(side)]
        kept = [each.on(side) for each in same for side in other if each.covers(side) and each != new.on(None)]
        self._earlier.difference_update(same)
        self._replace(same, [new.on(None)] if kept and kept[0].on(new.side) == new else [*kept, new])

    def _replace(self, old: Sequence[Choice], new: Iterable[Choice]) -> None:
        at = self._choices.index(old[0]) if old else len(self._choices)
        self._choices[at:] = [*new, *(choice for choice in self._choices[at:] if choice not in old)]

    def _note(self, wish: Wish) -> None:
        words = wish.words
        if withdrawn := [note for note in self._notes if wish.amount == "none" and keys(words)[1:] == keys(note)]:
            self._notes.remove(withdrawn[0])
        elif len(NOTES_APART.join([*self._notes, words])) > _NOTE_LENGTH:
            self.problems.append(problems.NoteTooLong(words[:40], self.dish.name))
        elif words not in self._notes:
            self._notes.append(words)

    def _displace_earlier(self, group: Group) -> None:
        new = [choice for choice in self._taken(group) if choice not in self._earlier]
        for old in self._earlier.intersection(self._taken(group)) if new else ():
            left = [side for side in SIDES if old.covers(side) and not any(each.covers(side) for each in new)]
            self._replace([old], map(old.on, left))

    def _refuse_excess(self, group: Group, most: int) -> None:
        taken = self._taken(group)
        if most > 1:
            count = max(self._count(group, side) for side in SIDES)
            raise Refusal(problems.TooManyChoices(self.dish.name, group.label, most, count))
        self._replace(taken, [])
        self.doubts.append(Doubt(list(dict.fromkeys(choice.key for choice in taken))))

    def _fill(self, group: Group) -> None:
        stocked = [OptionId(group.name, option.name) for option in group.options if option.available]
        for key in (key for key in stocked if self.menu.options[key].default):
            room = [side for side in SIDES if self._count(group, side) < (group.max or 1000)]
            said = self._of(key)  # "no cheese on the left" leaves it on the right, but "cheese on the left" does not
            sides = [side for side in room if not any(each.covers(side) or each.amount == "regular" for each in said)]
            if sides:
                self._choices.append(Choice(group=key.group, name=key.name, side=None if sides[1:] else sides[0]))
        if short := [side for side in SIDES if self._count(group, side) < group.min]:
            full = {choice.key for choice in self._taken(group) if all(map(choice.covers, short))}
            choices = [key for key in stocked if group.repeats or key not in full]
            self.doubts.append(Doubt(choices, side=None if short[1:] else short[0]))
