"""The Menu page's tab on which the owner approves a model's other names for dishes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from secrets import token_hex

import streamlit as st

from orderbot.engines.model_client import ModelFailure
from orderbot.owner import aliases
from orderbot.owner.aliases import Search
from orderbot.owner.prompt_functions import why_no_model
from orderbot.store.shop import Shop
from orderbot.web.context import dispatcher, staff_action
from orderbot.web.markup import div, inert

TAB = "Other names"
_AT_ONCE = 25
_MOST_DROPPED = 500


@dataclass
class Review:
    search: Search
    is_asking: bool = True
    failure: str = ""
    settled: set[str] = field(default_factory=set)  # dishes whose names the owner has been through
    id: str = field(default_factory=token_hex)  # so that no tick of an earlier review counts in this one


def note_import() -> None:
    st.session_state.pop("review", None)
    st.session_state["just imported"] = True


def offer_after_import(tabs_key: str) -> None:
    if st.session_state.pop("just imported", False) and not why_no_model(dispatcher().settings):
        wishes = {tabs_key: TAB, "start review": True}
        st.button("Suggest other names for these dishes", on_click=st.session_state.update, args=(wishes,))


def show(today: Shop) -> None:
    st.caption(
        "The model suggests what else customers may call each dish. A name that you approve becomes an alias, "
        "which is understood from then on with no model."
    )
    if reason := why_no_model(dispatcher().settings):
        st.info(inert(reason))
        return
    label = "Start again" if "review" in st.session_state else "Suggest other names"
    st.button(label, disabled=not today.menu.dishes, on_click=st.session_state.update, args=({"start review": True},))
    if st.session_state.pop("start review", False):
        st.session_state["review"] = Review(Search.of(today.menu.dishes.values()))
    if review := st.session_state.get("review"):
        if review.is_asking:
            _ask(review)
        _progress(review)
        _choices(review, today)
        _dropped(review.search)


def _ask(review: Review) -> None:
    """Any click stops the script after the batch in hand, and the page then offers to go on."""
    search, review.is_asking, review.failure = review.search, False, ""
    st.button("Stop, and show the names so far")
    bar = st.progress(search.asked / len(search.dishes), "Asking the model…")
    try:
        for _ in search.go_on(dispatcher()):
            bar.progress(search.asked / len(search.dishes), _how_far(search))
    except ModelFailure as failure:
        review.failure = str(failure)
    st.rerun()


def _how_far(search: Search) -> str:
    return f"Asked about {search.asked:,} of {len(search.dishes):,} dishes."


def _progress(review: Review) -> None:
    search = review.search
    if review.failure:
        st.error(inert(f"The model failed: {review.failure}. The names so far are kept."))
    passed_over = f" The model's replies left out {len(search.passed_over):,} of them." if search.passed_over else ""
    st.text(_how_far(search) + passed_over)
    if search.waiting:
        st.button("Go on with the rest", on_click=setattr, args=(review, "is_asking", True))


def _choices(review: Review, today: Shop) -> None:
    unsettled = today.menu.dishes.keys() - review.settled
    left = [(dish, names) for dish, names in review.search.approvable.items() if dish in unsettled]
    if not left:
        st.text("There are no more names to approve." if review.settled else "There are no names to approve.")
        return
    keys = {dish: f"names-{review.id}-{dish}" for dish, _ in left[:_AT_ONCE]}
    with st.form("names"):
        st.text("Tap each name that is right. The others are dropped.")
        for dish, names in left[:_AT_ONCE]:
            st.pills(inert(dish), names, selection_mode="multi", format_func=inert, key=keys[dish])
        st.form_submit_button("Save the chosen names", type="primary", on_click=_save, args=(review, keys))
        st.form_submit_button("None of these is right", on_click=review.settled.update, args=(keys,))
    if left[_AT_ONCE:]:
        st.caption(f"{len(left) - _AT_ONCE:,} more dishes follow.")


def _save(review: Review, keys: Mapping[str, str]) -> None:
    chosen: dict[str, Sequence[str]] = {dish: names for dish, key in keys.items() if (names := st.session_state[key])}
    if not chosen:
        st.session_state["notice"] = "No name is chosen, so nothing was saved."
    elif staff_action(aliases.approve, chosen):
        review.settled.update(keys)
        st.session_state["done"] = f"Names saved: {sum(map(len, chosen.values()))}."


def _dropped(search: Search) -> None:
    if dropped := [each for each in search.suggestions if each.objection]:
        with st.expander(f"Left out by the checks: {len(dropped):,}"):
            rows = (
                div("small", f"“{each.name}” for {each.dish}: {each.objection}") for each in dropped[:_MOST_DROPPED]
            )
            st.html(div("preview", *rows))
