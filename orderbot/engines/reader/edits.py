"""Step 5: turn the commands that edit the cart into calls. From here on there is no English."""

from collections.abc import Sequence, Set
from dataclasses import replace

from orderbot.engines.reader.answering import answer, question_for, take_part
from orderbot.engines.reader.bench import Bench, MisfitError, Remark, Target
from orderbot.engines.reader.commands import Add, Change, Edit, Keep, Line, Remove, Repeat, Share, Undo, Wish
from orderbot.engines.reader.items import item_for, picks
from orderbot.engines.reader.naming import PARTLY, Food, Named, about, choose
from orderbot.engines.reader.pointing import described, find, holds, is_settled, takes
from orderbot.engines.reader.undoing import put_back, undo
from orderbot.ordering.editing.deals import best_bargain
from orderbot.ordering.items import NEW
from orderbot.ordering.words import keys
from orderbot.tools.calls import Call


_RESTATING = {"correcting", "only", "summing"}
_SECOND_THOUGHTS = {"correcting", "no", "meant", "instead"}


class Edits:
    def __init__(self, bench: Bench, moods: Set[str], commands: Sequence[object]) -> None:
        """`moods` are those of the whole message."""
        self._bench, self._menu, self._moods, self._commands = bench, bench.menu, moods, commands
        self._adds = [command for command in commands if isinstance(command, Add)]
        self._lead: Set[str] = set()
        self._last: Edit | None = None
        self._divided: Target | None = None  # by "one …, the other …", with what is left of it
        self._kept: list[Target] | None = None
        self._only_mentioned = ""  # the last dish, if it came with no number
        self._freed: float = 0  # the quantity that was taken out, for what comes instead

    def apply(self, command: Edit, lead: Set[str]) -> None:
        """`lead` holds the moods since the last command."""
        self._lead = lead
        if isinstance(command, Add) and isinstance(self._last, Remove) and self._goes_on_removing(command):
            command = Remove(Line(command.food, count=command.count))
        if isinstance(command, Change | Share) and _is_lacking(self._last) and not getattr(command, "is_swap", False):
            raise MisfitError  # it is about a dish that we do not have
        getattr(self, f"_{type(command).__name__.lower()}")(command)
        self._last = command

    def finish(self) -> None:
        kept = {target.handle for target in self._kept or ()}
        for target in self._bench.targets() if kept else ():
            if target.is_ordered and not (target.deal or target.handle in kept or self._bench.is_new(target)):
                self._bench.edit("remove_item", item_name=target.handle)

    def _goes_on_removing(self, add: Add) -> bool:
        """ "Drop the tea and the rice"."""
        is_in_cart = bool(add.food.fits and described(self._bench, add.food, self._bench.targets()))
        is_bare = not (add.article or add.count or add.portions)
        return self._lead <= {"and"} and "instead" not in self._moods and is_bare and (is_in_cart or bool(self._lead))

    def _add(self, add: Add) -> None:
        bench, count = self._bench, add.count if add.portions is None else add.portions
        food = replace(add.food, wishes=(*add.food.wishes, *add.wishes.wishes), alone=None) if add.wishes else add.food
        if _is_lacking(add):
            bench.doubt()
            return bench.edit("add_items", items=[{"name": food.words[:200], "quantity": count or 1, "answers": NEW}])
        is_more, some = add.is_more or "adding" in self._lead, count or (1 if add.article in ("a", "an") else None)
        if not is_more and (question := question_for(bench, food, some)) and self._is_an_answer(question):
            self._divided = replace(question, quantity=question.quantity - (some or question.quantity))
            return answer(bench, question, food, some)
        if _is_a_section(food) and not (
            count or add.article or add.definite or food.wishes or self._lead or self._commands[1:]
        ):
            return bench.calls.append(Call("search_menu", {"query": food.words[:200]}))
        if add.deal:
            return self._in_a_deal(food, add.deal, count)
        if take_part(bench, food, count, is_with=bool(add.goes_with)):
            return None
        named = self._named(food, is_about_the_cart=bool(add.is_more or add.definite or self._moods & _RESTATING))
        last = self._divided or next(iter(bench.targets()), None)
        if count and last and last.line and not named.is_sure and (variety := self._variety(last, food)):
            if not is_more and self._may_divide(last, variety, count):
                return self._share(Share(food, count))
            named = variety if bench.is_new(last) else named  # "3 beef patties, 2 chicken"
        if ousted := self._ousted_by(named, add):
            return self._edit(ousted, food, count, named=named)
        bench.cost += 0.8 if add.goes_with and not (food.fits or some) else 0  # "ranch with that" is more likely a wish
        if add.goes_with and count is None and (host := next(iter(bench.targets()), None)) and host.quantity > 1:
            count = host.quantity if add.goes_with == "each" else bench.doubt()
        if count is None and "instead" in self._moods and not add.article:
            count = self._freed or None
        item = item_for(bench, named, food, count, add.portions)
        if self._only_mentioned == item["name"] and some and not food.wishes:  # "I forgot rice, add one boiled rice"
            return self._edit(bench.targets()[0], None, item["quantity"])
        self._only_mentioned = "" if some or food.wishes else item["name"]
        if (same := self._repeated(named, add)) and self._restates(same, food, item["quantity"], add):
            return None
        return bench.edit("add_items", items=[item])

    def _is_an_answer(self, question: Target) -> bool:
        """In "rice and egg fried rice" the second does not settle the first, as it does in "2 rice: 1 boiled rice"."""
        return (
            not self._bench.is_new(question)
            or self._divided is not None
            or (question.quantity > 1 and "and" not in self._lead)
        )

    def _may_divide(self, last: Target, variety: Named, count: float) -> bool:
        """ "2 sausages, 1 battered"."""
        has_room = last.quantity >= count if self._divided else last.quantity > count and not self._lead
        return has_room and {*keys(last.dishes[0])} < {*keys(variety.dishes[0].name)}

    def _in_a_deal(self, food: Food, word: str, count: float | None) -> None:
        """The deal that has this word in its name and room for the dish, and that is most like the dish in name."""
        bench, named = self._bench, self._named(food, is_about_the_cart=False)
        part, own = item_for(bench, named, food, None), {*keys(named.dishes[0].name)}
        offering = (deal for deal in self._menu.deals if named.dishes[0].name in self._menu.offered_in(deal))
        likeness = {deal: len(own & {*keys(deal.name)}) for deal in offering if {*keys(word)} <= {*keys(deal.name)}}
        if not (deals := [deal.name for deal in likeness if likeness[deal] == max(likeness.values())]):
            raise MisfitError
        item = {"name": word, "among": deals} if deals[1:] else {"name": deals[0]}
        parts = [{"name": part["name"], "options": part["options"]}]
        bench.edit("add_items", items=[item | {"parts": parts, "quantity": count or 1, "answers": NEW}])

    def _named(self, food: Food, *, is_about_the_cart: bool) -> Named:
        """After a list of curries, "the chicken" is the one among them, and "another rice" is the one in the cart."""
        named, state = food.alone or choose(self._menu, food), self._bench.state
        lists = [state.discussed, [line.dish for line in state.cart.lines if is_about_the_cart]]
        for listed in filter(None, lists):
            if not named.is_sure and (among := choose(self._menu, food, listed)).is_sure:
                named = among
        if not named.dishes:
            raise MisfitError
        return named

    def _ousted_by(self, named: Named, add: Add) -> Target | None:
        """ "A tea instead" takes the place of the other drink, and so does "no, a tea"."""
        is_instead = "instead" in self._moods or ("meant" in self._lead)
        if self._freed or "adding" in self._moods or not (is_instead or "no" in self._lead):
            return None
        bench, sections = self._bench, {dish.category for dish in named.dishes}
        earlier = [
            each for each in bench.targets() if each.is_ordered and (self._lead - {"and"} or not bench.is_new(each))
        ]
        alike = [each for each in earlier if self._menu.dishes[each.dishes[0]].category in sections]
        if same := [each for each in alike if each.dishes == [named.dishes[0].name]]:
            return same[0]
        if not is_instead:
            bench.doubt()
            return earlier[0] if earlier and earlier[0] in alike and "wanting" not in self._lead else None
        is_alone = len(self._adds) == 1
        rivals = alike or (earlier if is_alone else [])
        return (
            (rivals[0] if bench.is_new(rivals[0]) or "meant" in self._lead else bench.pick(rivals)) if rivals else None
        )

    def _repeated(self, named: Named, add: Add) -> Target | None:
        if "adding" in self._moods or add.is_more or add.goes_with or not named.is_sure:
            return None
        lines = (each for each in self._bench.targets() if each.is_a_line and each.dishes == [named.dishes[0].name])
        is_corrected = bool(self._lead & {"correcting", "summing"})
        same = [each for each in lines if is_corrected or not self._bench.is_new(each)]
        return max(same, key=lambda each: all(holds(self._bench, each, wish) for wish in add.food.wishes), default=None)

    def _restates(self, same: Target, food: Food, quantity: float, add: Add) -> bool:
        """A dish that is in the cart may be said again, or put right, without being wanted twice."""
        bench, is_counted = self._bench, bool(add.count or add.portions)
        is_as_it_was = all(holds(bench, same, wish) for wish in food.wishes)
        if self._kept is not None:
            self._kept.append(same)
        if is_as_it_was and (quantity == same.quantity or not (is_counted or add.article)):
            bench.doubt(0, None if self._moods & {"summing", "yes", "detail", "only"} else Remark("already_in"))
            bench.edit("get_cart")
        elif self._moods & _RESTATING or not (is_counted or add.article or self._lead):
            self._edit(same, replace(food, terms=(), code=""), quantity if is_counted else None)
        else:
            return False
        return True

    def _change(self, change: Change) -> None:
        bench, line, to = self._bench, change.line, change.to
        if to and change.amount:
            to = replace(to, wishes=[wish._replace(amount=wish.amount or change.amount) for wish in to.wishes])
        if to and to.terms and change.is_swap and not line.food and (self._freed or not bench.targets()):
            return self._add(Add(to, change.count, portions=None if change.count else self._freed or None))
        if to and to.terms and take_part(bench, to, change.count, is_with=True, only_waiting=True):
            return None
        deals = [dish for dish in to.alone.dishes if dish.parts] if to and to.alone and change.is_swap else []
        if not line.food and (bargain := best_bargain(bench.visit.stock_as_chosen, bench.state.cart.lines, deals)):
            return bench.edit("swap_to_deal", deal=bargain.deal.dish)
        if change.old and to:
            line, to = Line(change.old, "it"), replace(to, wishes=[*self._refusals(change.old), *to.wishes])
        if to and to.terms and not (line.food or line.place) and line.pointer in (None, "it"):
            varied = ((each, self._variety(each, to)) for each in bench.targets() if each.line)
            if not question_for(bench, to, None) and (found := next((pair for pair in varied if pair[1]), None)):
                return self._edit(found[0], to, change.count, line.count, named=found[1])
        for target in find(bench, line, to, is_firm=change.is_swap):
            if to and line == Line() and bench.is_new(first := bench.targets()[0]) and first.handle != target.handle:
                bench.cost += 0.5  # a wish is more likely about the dish just before it
            if target.question and line != Line(line.food, count=line.count) and not to and line.pointer != "it":
                answer(bench, target, line, None)
            elif not target.is_ordered:
                self._take(target, to, change.count or line.count)
            elif to or change.count is not None:
                self._edit(target, to, self._recounted(target, change), line.count, may_swap=change.is_swap)
            else:
                raise MisfitError
        return None

    def _variety(self, target: Target, to: Food) -> Named | None:
        """The dish whose name is this one's, but for these words: "cod" makes Haddock & Chips into Cod & Chips."""
        old = {*keys(target.dishes[0])}
        alike = {fit.entry.thing for fit in to.fits if (rest := {word.key for word in fit.omitted}) and rest & old}
        deals = {deal.name for deal in self._menu.deals if target.dishes[0] in self._menu.offered_in(deal)}
        named = choose(self._menu, to, (alike | deals) - {target.dishes[0]}, old)
        return (
            named if named.is_sure and (named.dishes[0].parts or named.cost < PARTLY + 0.3 * len(to.wishes)) else None
        )

    def _refusals(self, food: Food) -> list[Wish]:
        """A size gives way by itself, but a topping must be taken off."""
        groups = self._menu.groups
        return [
            wish._replace(amount="none")
            for wish in food.wishes
            if wish.option and any(groups[name].max != 1 for name in wish.option.meanings[0][2])
        ]

    def _recounted(self, target: Target, change: Change) -> float | None:
        had, count = target.quantity, change.count
        if count is not None and change.line == Line() and not (change.to or self._bench.is_new(target)):
            is_announced = change.is_swap or change.by or self._moods & {"correcting", "only", "instead", "no"}
            if not is_announced:
                raise MisfitError  # "14" may be the answer to anything
            self._bench.cost += 0.4 * (self._bench.before.earlier_lines is None)  # the last turn was not about food
        self._bench.cost += 0.4 if count and count > had + 5 and not change.by else 0  # "make it 12" may be inches
        if count is None or change.by is None:
            return count
        return {"more": had + count, "less": max(had - count, 0), "times": had * count}[change.by]

    def _take(self, target: Target, to: Food | None, count: float | None) -> None:
        """A dish that was only talked of."""
        food = to or Food()
        named = choose(self._menu, food, target.dishes)
        is_wanted = count or self._moods & {"wanting", "adding", "yes", "please", "instead"} or food.terms
        if not named.dishes or not is_wanted:
            raise MisfitError
        if ousted := self._ousted_by(named, Add(food)):
            return self._edit(ousted, food, count, named=named)
        self._bench.is_sure &= len(target.dishes) == 1 or bool(food.terms)
        is_sure = named.is_sure and (len(target.dishes) == 1 or bool(food.terms or food.wishes))
        listed = named if is_sure or food.terms else Named(self._menu.in_order(target.dishes))
        item = item_for(self._bench, listed, food, count)
        item["options"] = item["options"] or self._bench.before.discussed_options
        return self._bench.edit("add_items", items=[item])

    def _edit(
        self,
        target: Target,
        to: Food | None,
        count: float | None,
        only: float | None = None,
        *,
        named: Named | None = None,
        may_swap: bool = False,
    ) -> None:
        bench, old = self._bench, self._menu.dishes[target.dishes[0]]
        only = only if only and only < target.quantity else None
        if to and may_swap and not (named or to.fits or takes(bench, target, to.wishes)) and to.alone:
            named = to.alone if to.alone.dishes else None  # "a Fanta" is a dish, though it has no name
        if to and (to.terms or to.code) and not named:
            if target.question and question_for(bench, to, count):
                return answer(bench, target, to, only or count)
            if not may_swap and (to.wishes or only) and choose(self._menu, to, target.dishes).is_sure:
                return self._edit(target, replace(to, terms=(), code=""), count, only)
            offered = self._menu.offered_in(self._menu.dishes[target.deal.dish]) if target.deal else None
            named = choose(self._menu, to, offered, {*keys(old.name)}) if may_swap else self._variety(target, to)
            if not (named and named.dishes):
                raise MisfitError
            bench.cost += 0.5 * (named.cost >= PARTLY)
        if target.question and named:
            bench.edit("remove_item", item_name=target.handle)
            return bench.edit(
                "add_items", items=[item_for(bench, named, to or Food(), count, count or target.quantity)]
            )
        if target.question and to:
            if count:
                target.question.item.quantity = count  # for the answer to carry
            return answer(bench, target, to, only or count)
        if (
            to
            and bench.is_new(target)
            and not (only or self._moods & _SECOND_THOUGHTS)
            and is_settled(bench, target, to)
        ):
            bench.cost += 1.5  # one does not ask for chicken and then, in the same breath, for beef
        item = item_for(bench, named or Named([old], 0, True), to or Food(), count)
        swap_for = item["name"] if item["name"] != old.name else None
        quantity = None if count is None else item["quantity"] if named else count
        item["options"] += [each for part in item.get("parts", ()) for each in (part["name"], *part["options"])]
        changes = {"quantity": quantity, "options": item["options"] or None, "swap_for": swap_for}
        if all(each is None for each in changes.values()):
            return bench.edit("get_cart")
        return bench.edit("change_item", item_name=target.handle, only=only and int(only), **changes)

    def _share(self, share: Share) -> None:
        bench, to = self._bench, share.to
        able = [each for each in bench.targets() if not each.deal and self._can_be(each, to)]
        rest = self._divided if self._divided and self._divided.quantity > 0 else None
        target = next((each for each in able if rest and each.handle == rest.handle), None)
        left = rest.quantity if rest and target else None
        if share.is_the_rest and not (target or (able and bench.is_new(able[0]) and not able[1:])):
            return self._change(Change(Line(pointer="other"), to))
        count = left if share.is_the_rest and left else share.count or 1
        if to.terms and not (able and (left or able[0].quantity > count)):
            raise MisfitError
        if not target and (like := self._yet_to_come(to, able)):
            return bench.edit("add_items", items=[item_for(bench, like, to, count)])
        if not (able and count):
            raise MisfitError
        target = target or next((each for each in able if each.quantity > count), able[0])
        target = able[0] if bench.is_new(able[0]) and not left else target
        if not target.is_ordered:
            return self._take(target, to, count)
        is_too_many = count > (left or target.quantity)
        if is_too_many and not any(wish.option and wish.option.is_exclusive for wish in to.wishes):
            raise MisfitError  # "a tea and two sugars"
        if is_too_many or not (left or to.terms or not self._is_another(target, share, count)):
            dishes = self._menu.in_order(target.dishes)
            return bench.edit("add_items", items=[item_for(bench, Named(dishes, 0, not dishes[1:]), to, count)])
        self._divided = replace(target, quantity=(left or target.quantity) - count)
        return self._edit(target, to, None, count)

    def _can_be(self, target: Target, to: Food) -> bool:
        if not to.terms:
            return takes(self._bench, target, to.wishes)
        is_among = bool(choose(self._menu, to, target.dishes).dishes)
        return is_among or bool(target.line and self._variety(target, to))

    def _yet_to_come(self, to: Food, able: Sequence[Target]) -> Named | None:
        """ "One small and one large coke"."""
        later = (each.food for each in self._adds if each.food.start > to.start)
        following = next(later, None)
        if not following or not following.wishes or (able and (able[0].question or self._bench.is_new(able[0]))):
            return None
        named = choose(self._menu, replace(following, wishes=to.wishes))
        return named if named.dishes else None

    def _is_another(self, target: Target, share: Share, count: float) -> bool:
        """Whether the words ask for one more, and not for a change to those that there are."""
        bench, line, to = self._bench, target.line, share.to
        if share.is_the_rest:
            return True
        settled = is_settled(bench, target, to)
        if self._lead & _SECOND_THOUGHTS or "instead" in self._moods or not (line or settled):
            return False
        if bench.is_new(target):
            return settled or self._divided is not None or (target.quantity == share.count and bool(self._lead))
        return ("adding" in self._moods and bool(settled or share.count)) or (
            target.quantity == count and "wanting" in self._lead and settled
        )

    def _repeat(self, repeat: Repeat) -> None:
        bench = self._bench
        if repeat.to and self._divided and self._divided.quantity >= repeat.count:
            return self._share(Share(repeat.to, repeat.count))  # "2 teas, one hot and another iced"
        for target in find(bench, repeat.line, repeat.to, is_firm=False):
            if not target.is_ordered:
                self._take(target, repeat.to, repeat.count)
            elif repeat.to and any(wish.is_bare for wish in repeat.to.wishes) and not repeat.to.terms:
                dishes = self._menu.in_order(target.dishes)
                if not takes(bench, target, repeat.to.wishes):
                    raise MisfitError
                if repeat.is_exact and target.is_a_line:
                    self._copy(target, repeat)
                else:
                    item = item_for(bench, Named(dishes, 0, not dishes[1:]), repeat.to, None, repeat.count)
                    bench.edit("add_items", items=[item])
            else:
                self._copy(target, repeat)

    def _copy(self, target: Target, repeat: Repeat) -> None:
        if repeat.to:
            picks(self._bench, self._menu.in_order(target.dishes), repeat.to.wishes)  # fails before anything changes
        self._edit(target, None, target.quantity + repeat.count)
        if repeat.to:
            again = next(each for each in self._bench.targets() if each.handle == target.handle)
            self._edit(again, repeat.to, None, repeat.count, may_swap=True)

    def _remove(self, remove: Remove) -> None:
        bench, line = self._bench, remove.line
        for target in find(bench, line):
            if not remove.is_outright and line.food and line.food.fits:
                named = choose(self._menu, replace(line.food, wishes=()), target.dishes)
                is_named = any(fit.has_head for fit in line.food.fits if fit.entry.thing in target.dishes)
                is_within = line.food.keys <= about(self._menu, self._menu.dishes[bench.targets()[0].dishes[0]])
                is_within &= bench.targets()[0].handle != target.handle  # "no pork" in the noodles, or no Roast Pork?
                bench.cost += 0 if named.cost < PARTLY else -0.2 if is_named and not is_within else 1.5
            earlier = (each.quantity for each in bench.before.earlier_lines or () if f"#{each.id}" == target.handle)
            was = next(earlier, 0) if not (line.food or line.place or line.pointer in ("all", "other")) else 0
            left = target.quantity - line.count if line.count else was if was < target.quantity else 0
            if not target.is_ordered:
                bench.remarks.append(Remark("no_problem"))
            elif left > 0:
                self._edit(target, None, left)
            else:
                bench.edit("remove_item", item_name=target.handle)
            self._freed = target.quantity - max(left, 0)

    def _keep(self, keep: Keep) -> None:
        bench = self._bench
        if not keep.is_alone and put_back(bench, keep.line.food):
            return
        if not keep.line.food and not keep.is_alone:
            raise MisfitError
        kept = find(bench, replace(keep.line, pointer="all") if keep.line.food else keep.line)
        self._kept = [*(self._kept or ()), *kept] if keep.is_alone else self._kept
        bench.edit("get_cart")

    def _undo(self, _: Undo) -> None:
        undo(self._bench)


def _is_lacking(command: Edit | None) -> bool:
    return isinstance(command, Add) and not (command.food.fits or command.food.wishes)


def _is_a_section(food: Food) -> bool:
    return any(fit.entry.is_shared for fit in food.fits) and not any(fit.is_complete for fit in food.fits)
