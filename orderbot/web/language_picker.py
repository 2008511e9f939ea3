"""Let the customer pick the language, each under its own name."""

import streamlit as st
from babel import Locale

from orderbot.web import pending
from orderbot.wording import LANGUAGES, current_language, message


def show() -> None:
    spoken = current_language()
    with st.container(key="language", width="content"):
        with st.popover(
            spoken.upper(), icon=":material/language:", type="tertiary", key=f"languages-{spoken}"
        ):  # a new key closes it
            st.caption(message("page.language"))
            for language in LANGUAGES:
                name = str(Locale.parse(language).get_display_name()).capitalize()
                st.button(name, type="tertiary", on_click=pending.set_language, args=(language,))
        # For screen readers, and so that the browser does not offer to translate the page.
        st.html(f'<script>document.documentElement.lang = "{spoken}"</script>', unsafe_allow_javascript=True)
