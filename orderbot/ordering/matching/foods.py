"""The words that say what a dish is, on any menu. Leaving one out or changing it may name another dish."""

from collections.abc import Set

from orderbot.ordering.words import keys

FORMS = frozenset(
    keys(
        "bagel baguette biryani bowl bread burger burrito cake calzone casserole chips chowder coffee cookie crepe "
        "curry dosa dumpling enchilada flatbread fries gyro hoagie juice kebab lasagna lassi mein naan nachos noodle "
        "omelet omelette pancake panini paratha pasta pho pie pizza quesadilla ramen rice risotto roll roti salad "
        "samosa sandwich shake smoothie soda soup spaghetti stew sub sushi taco tart tea toast udon waffle wonton wrap"
    )
)
MAINS = frozenset(
    keys(
        "bacon beef calamari chicken clam cod crab duck falafel fish goat haddock ham lamb lobster meatball "
        "mushroom mussel mutton octopus oyster paneer pork prawn salmon sausage scallop seafood shrimp squid steak "
        "tofu tuna turkey veal vegetable venison"
    )
)
CUTS = frozenset(keys("breast drumstick fillet nugget rib tender thigh wing"))  # "wings" need no "chicken"
CARRIERS = frozenset(keys("cheese crust dip dressing milk sauce size syrup"))  # "vanilla" needs no "syrup"
VERSIONS = frozenset(keys("child combo decaf diet double free junior kid meal mini platter triple vegan virgin zero"))
FOODS = FORMS | MAINS | CUTS | CARRIERS


def is_rival(key: str, name: Set[str]) -> bool:
    """Whether the name has another word in this one's place: "pork" for "chicken", or "soup" for "salad"."""
    return any(key in kind and name & kind for kind in (FORMS, MAINS, CUTS))
