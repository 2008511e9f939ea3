"""The pages' JavaScript."""

from functools import cache
from pathlib import Path

from orderbot.web.markup import Html


@cache
def script(name: str) -> Html:
    """The .js file of that name, to run once in a tab however often it is drawn.

    Streamlit drops a script that has a letter or a slash right after a "<".
    """
    source = Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")
    return Html(f"<script>if (!window.{name}Loaded) {{ window.{name}Loaded = true;\n{source}}}</script>")
