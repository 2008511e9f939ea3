"""The summary of a day, on the Sales page."""

from datetime import date

import streamlit as st

from orderbot.owner.day_comments import comments_on
from orderbot.owner.day_facts import by_heading, facts_of
from orderbot.owner.prompt_functions import why_no_model
from orderbot.web.context import dispatcher, staff_reading
from orderbot.web.markup import div, inert, tag


def show(first_shown: date, today: date) -> None:
    st.subheader("Summary of the day")
    day = st.date_input("Day", first_shown, max_value=today, width=200)
    with staff_reading() as session:
        facts = facts_of(session, day)
    sections = by_heading(facts)
    lists = (
        div("card", div("name", title), tag("ul", *(tag("li", text) for text in sections[title]))) for title in sections
    )
    st.html(div("cards", *lists))
    if facts and not why_no_model(dispatcher().settings) and st.button("Ask the model what matters"):
        with st.spinner("Asking the model…"):
            comments = comments_on(dispatcher(), facts)
        points = [div("point", div("name", each.fact), tag("i", each.remark)) for each in comments.shown]
        if points:
            st.html(div("", *points, div("small", "The words in italics are the model's. The figures are not.")))
        if comments.notice:
            st.info(inert(comments.notice))
