"""The entry for `streamlit run app.py`. The `orderbot` command serves the same app."""

import streamlit as st

from orderbot.server import app_arguments

app = st.App(**app_arguments())
