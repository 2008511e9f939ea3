"""The dialog in which a customer makes a dish's choices, and a deal's."""

from collections.abc import Iterable
from secrets import token_hex

import streamlit as st

from orderbot.ordering.bill import Charge
from orderbot.ordering.cart import Line, Side
from orderbot.ordering.dishes import Dish, Group, Option, Part
from orderbot.ordering.editing.lines import build
from orderbot.ordering.editing.selection import select
from orderbot.ordering.items import Item, Options, PartItem, Pick
from orderbot.ordering.outcome import Sentences
from orderbot.ordering.pricing import option_price, unit_price
from orderbot.ordering.refusal import Refusal
from orderbot.tools.calls import Call
from orderbot.tools.descriptions import terms_of, warning_on
from orderbot.tools.visit import Visit
from orderbot.web import pending
from orderbot.web.context import in_this_language
from orderbot.web.markup import div, inert, row
from orderbot.wording import message, say

MOST_PILLS = 12
_SIDES: dict[str, Side | None] = {"whole": None, "left": "left", "right": "right"}


def add(item: Item) -> None:
    call = Call("add_items", {"items": [item.model_dump(exclude_defaults=True)]})
    pending.press(message("page.added", quantity=item.quantity, dish=item.name), call)


def open_for(visit: Visit, dish: Dish) -> None:
    """Each opening has its own widgets, so that nothing left in one dialog turns up in the next."""
    st.dialog(inert(dish.name))(in_this_language(_dialog))(visit, dish, token_hex())


def _dialog(visit: Visit, dish: Dish, key: str) -> None:
    parts = [part for seat in range(len(dish.seats)) if (part := _choose_part(visit, dish, seat, f"{key}-{seat}"))]
    options = _choose_options(visit, dish, None, key)
    request = st.text_input(message("page.request"), max_chars=100, key=f"request-{key}").strip()
    quantity = st.number_input(message("page.quantity"), 1, visit.rules.max_quantity, key=f"quantity-{key}")
    item = Item(name=dish.name, quantity=quantity, options=[*options, *filter(None, [request])], parts=parts)
    line, trouble = _try_out(visit, item)
    with st.container():  # so that the button keeps its place in the page
        if line:
            total = row(say(Charge("total")), visit.rules.show(unit_price(visit.menu, line) * quantity), "total")
            st.html(div("", div("warning", say(warning_on(visit, line))), total))
    if st.button(message("page.add_to_order"), key=f"add-{key}", type="primary", width="stretch"):
        if line:
            add(item)
            st.rerun()
        st.error(inert(trouble))


def _try_out(visit: Visit, item: Item) -> tuple[Line | None, str]:
    """The line, or why there is none yet."""
    try:
        made, problems = build(visit.stock, select(visit.menu, item))
    except Refusal as refusal:
        return None, say(Sentences(refusal.args))
    if problems or not isinstance(made, Line):
        return None, say(Sentences([*problems, None if isinstance(made, Line) else made.asked]))
    return made, ""


def _choose_part(visit: Visit, deal: Dish, seat: int, key: str) -> PartItem | None:
    slot = deal.seats[seat]
    part, upcharges = deal.parts[slot], visit.menu.upcharges(deal, slot)
    label = part.name if part.count == 1 else f"{part.name} {seat - deal.seats.index(slot) + 1}"
    names, default = [dish.name for dish in visit.stock.choices(deal, slot)], visit.menu.default_for(deal, slot)
    chosen = default.name if default and default.name in names else None
    priced = {name: _priced(visit, name, upcharges[name]) for name in names}
    if len(names) == 1:
        chosen = names[0]
        st.html(div("name", priced[chosen]))
    elif names[MOST_PILLS:]:
        at = names.index(chosen) if chosen else None
        chosen = st.selectbox(inert(label), names, at, priced.__getitem__, key, placeholder=message("page.choose"))
    else:
        labels = {name: inert(priced[name]) for name in names}
        chosen = st.pills(
            inert(label), names, default=chosen, required=True, format_func=labels.__getitem__, key=key, wrap=True
        )
    if chosen is None:
        return None
    options = _choose_options(visit, visit.menu.dishes[chosen], part, f"{key}-{chosen}")
    return PartItem(name=chosen, options=options, seat=seat)


def _choose_options(visit: Visit, dish: Dish, part: Part | None, key: str) -> Options:
    fixed = visit.menu.fixed_options(dish, part)
    free = [message("page.free_extras", count=part.free)] if part and part.free else []
    if remarks := [*(each.name for each in fixed), *free]:
        st.html(div("small", " · ".join(remarks)))
    beside, picks = [each.name for each in fixed], list[Pick]()
    for group in sorted(visit.menu.groups_of(dish), key=lambda group: group.is_priced_by_others):
        own = [each.name for each in fixed if each.group == group.name]
        if not (own and group.max == 1):
            picks += _choose_in(visit, group, own, beside, f"choose-{key}-{group.name}")
            beside += [pick.name for pick in picks if pick.amount != "none"]
    return [*picks]


def _choose_in(visit: Visit, group: Group, fixed: list[str], beside: list[str], key: str) -> list[Pick]:
    stocked = {option.name: option for option in group.options if option.available}
    given = [name for name, option in stocked.items() if option.default or name in fixed]
    # Streamlit knows a choice by its label, so a price that follows the size cannot be in it.
    priced = {
        name: inert(name if option.prices or name in fixed else _priced(visit, name, option.price))
        for name, option in stocked.items()
    }.__getitem__
    label = inert(message("page.required", label=group.label) if group.min else group.label)
    if group.max == 1 and not group.halves:
        one = st.pills(label, list(stocked), default=next(iter(given), None), format_func=priced, key=key, wrap=True)
        chosen = [one] if one else []
    else:
        chosen = st.pills(
            label, list(stocked), default=given, format_func=priced, key=key, selection_mode="multi", wrap=True
        )
    if terms := say(Sentences([_prices_now(visit, stocked.values(), beside), *terms_of(group)])):
        st.html(div("small", terms))
    left_off = [name for name in given if name not in chosen and not (group.max == 1 and chosen)]
    picks = [_place(group, name, f"{key}-{name}") for name in chosen]
    return [*picks, *(Pick(group=group.name, name=name, amount="none") for name in left_off)]


def _prices_now(visit: Visit, options: Iterable[Option], beside: list[str]) -> str:
    """Of the options whose price follows another choice."""
    names: dict[int, list[str]] = {}
    for option in (option for option in options if option.prices):
        names.setdefault(option_price(option, beside), []).append(option.name)
    rows = (
        _priced(visit, ", ".join(own) if len(names) > 1 else message("page.each"), price)
        for price, own in names.items()
    )
    return " ".join(message("page.sentence", text=row) for row in rows)


def _place(group: Group, name: str, key: str) -> Pick:
    side, count = None, 1
    if group.halves:
        sides = {message(f"page.{label}"): side for label, side in _SIDES.items()}
        whole = next(iter(sides))
        side = sides[
            st.segmented_control(inert(name), list(sides), default=whole, required=True, key=f"side-{key}") or whole
        ]
    if group.repeats:
        count = st.number_input(
            inert(message("page.how_many", name=name)), 1, min(group.max or 100, 100), key=f"count-{key}"
        )
    return Pick(group=group.name, name=name, side=side, count=count)


def _priced(visit: Visit, name: str, price: int) -> str:
    return f"{name} +{visit.rules.show(price)}" if price else name
