"""The catalogue and the outcomes agree."""

from dataclasses import fields
from string import Formatter
from typing import get_args

import orderbot.dispatcher  # noqa: F401  declares every outcome
from orderbot.ordering.outcome import Outcome, Price, Problem, Signal
from orderbot.ordering.problems import NotAdded
from orderbot.wording.catalogue import messages


def kinds(base=Outcome):
    return {each for kind in base.__subclasses__() if kind is not Signal for each in (kind, *kinds(kind))}


WORDED = {kind.__name__: kind for kind in kinds() - {Price, Problem, NotAdded}}


def test_no_two_outcomes_share_a_name():
    assert len(WORDED) == len(kinds()) - 3


def test_every_outcome_has_its_messages():
    for name, kind in WORDED.items():
        own = {key for key in messages() if key.partition(".")[0] == name}
        variants = [variant for field in fields(kind) if field.name == "variant" for variant in get_args(field.type)]
        assert own and own == ({f"{name}.{variant}" for variant in variants} or own), name


def test_every_blank_is_a_field_of_its_outcome():
    for key, text in messages().items():
        if key[0].isupper():
            blanks = {blank.partition(".")[0] for _, blank, _, _ in Formatter().parse(text) if blank}
            assert blanks <= {field.name for field in fields(WORDED[key.partition(".")[0]])}, key
