"""Engines turn a message and its context into function calls. They run nothing."""
