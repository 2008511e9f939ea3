"""Read what an owner types into a form. What is not clear is passed on as typed, to be refused."""

import re

_GROUPED = re.compile(r"\d{1,3}(?:(?:,\d{3})+\.|(?:[. ]\d{3})+,)\d\d?")


def amount(text: str) -> str:
    """ "£2,50" and "1,250.00" are clear. "1,250" could be two amounts, and "5%" is none."""
    figures = text.strip().strip(" $€£¥₹")
    if _GROUPED.fullmatch(figures):
        figures = re.sub(r"\D(?=\d{3})", "", figures)
    return re.sub(r",(?=\d\d?$)", ".", figures)


def percent(text: str) -> str:
    """No percentage runs to thousands, so the comma of "8,875%" is a decimal one."""
    return text.strip().rstrip(" %").replace(",", ".")
