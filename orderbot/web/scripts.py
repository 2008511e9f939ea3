"""The pages' JavaScript."""

from functools import cache
from pathlib import Path

from markupsafe import Markup


@cache
def script(name: str) -> Markup:
    """The .js file of that name, to run once in a tab however often it is drawn.

    Streamlit drops a script that has a letter or a slash right after a "<".
    """
    source = Path(__file__).with_name(f"{name}.js").read_text(encoding="utf-8")
    return Markup(f"<script>if (!window.{name}Loaded) {{ window.{name}Loaded = true;\n{source}}}</script>")
