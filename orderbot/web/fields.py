"""Read what an owner types into a form."""

import re


def amount(text: str) -> str:
    """A decimal comma is taken as meant. "1,250" could be two amounts, so it is left to be refused."""
    return re.sub(r",(?=\d\d?$)", ".", text.strip(" $€£¥%"))
