"""The pages: the customer's chat, and the staff's kitchen, menu, settings and reports."""
