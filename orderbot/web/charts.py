"""Bar charts. Their data goes inside the spec, which spares the server from loading pandas."""

from collections.abc import Iterable

import streamlit as st


def bar_chart(bars: Iterable[tuple[str, float]], measure: str, *, sideways: bool = False, height: int = 280) -> None:
    labels = {
        "field": "label",
        "type": "nominal",
        "sort": None,
        "title": None,
        "axis": {"labelOverlap": not sideways, "labelLimit": 170},
    }
    values = {"field": "value", "type": "quantitative", "title": measure, "axis": {"tickCount": 4}}
    bars = list(bars)
    layer = {
        "data": {"values": [{"label": label, "value": float(value)} for label, value in bars]},
        "mark": {"type": "bar", "color": "#a8281e", "tooltip": True},
        "encoding": {"y": labels, "x": values} if sideways else {"x": labels, "y": values},
    }
    st.vega_lite_chart(spec={"layer": [layer]}, height=min(height, 70 + 32 * len(bars)) if sideways else height)
