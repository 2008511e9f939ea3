"""Whether the restaurant could dial a number."""

from babel.core import get_global
from phonenumbers import SUPPORTED_REGIONS, is_possible_number_string, normalize_digits_only

_FEWEST_DIGITS = 7  # a few small countries have shorter ones, which would let any number pass


def is_phone(text: str, time_zone: str) -> bool:
    """The time zone tells the restaurant's country. With UTC it could be any."""
    country = get_global("zone_territories").get(time_zone)
    countries = [country] if country in SUPPORTED_REGIONS else SUPPORTED_REGIONS
    is_long_enough = len(normalize_digits_only(text)) >= _FEWEST_DIGITS
    return is_long_enough and any(is_possible_number_string(text, each) for each in countries)
