"""The owner's words for fields, on the pages and in errors, and for what can be wrong with one."""

FULFILMENT_WORDS = {"pickup": "pickup", "delivery": "delivery", "dine_in": "dine-in"}
SETTING_LABELS = {
    "name": "Restaurant name",
    "phone": "Phone",
    "address": "Street address",
    "public_url": "Public web address, for the QR code",
    "currency": "Currency",
    "time_zone": "Time zone",
    "tax_percent": "Tax, in percent",
    "tax_included": "Tax is",
    "hours": "Opening hours",
    "closed_dates": "Closed dates",
    "paused": "Pause new orders",
    "ready_minutes": "Minutes to prepare an order",
    "delivery_minutes": "Minutes from order to door",
    "fulfilment": "We offer",
    "postcodes": "Postcodes that we deliver to",
    "delivery_fee": "Delivery fee",
    "delivery_minimum": "Minimum order for delivery",
    "contact": "An order needs the customer's",
    "max_quantity": "Largest quantity on one line",
    "keep_days": "Days to keep conversations and contact details",
}
MENU_LABELS = {
    "category": "section",
    "aliases": "other names",
    "code": "number",
    "fulfilment": "ways it is sold",
    "min": "fewest choices",
    "max": "most choices",
    "free": "free choices",
    "prices": "price by size",
    "count": "how many",
    "from": "dishes to choose from",
    "with": "fixed options",
}
# The models that an owner fills in, by name.
OWNERS_MODELS = {"Rules": SETTING_LABELS, "Dish": MENU_LABELS, "Group": MENU_LABELS, "Option": MENU_LABELS}

# By pydantic's type of error, whose own messages speak of tuples and strings.
PLAIN_CAUSES = {
    "missing": "it is missing",
    "string_too_short": "it is empty",
    "string_too_long": "it is over {max_length} characters",
    "too_short": "it needs at least {min_length}",
    "too_long": "it is longer than {max_length}",
    "greater_than_equal": "it must be at least {ge}",
    "less_than_equal": "it must be at most {le}",
    "literal_error": "it must be {expected}",
    "string_type": "it must be text, in quotation marks",
    "tuple_type": "it must be a list, in square brackets",
    **dict.fromkeys(("dict_type", "model_type"), "it must be an object, in curly brackets"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "it must be true or false"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "it must be a whole number"),
    **dict.fromkeys(("decimal_type", "decimal_parsing", "finite_number"), "it must be a number such as 8.5"),
}
