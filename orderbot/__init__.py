"""Orderbot: a restaurant's own ordering assistant."""
