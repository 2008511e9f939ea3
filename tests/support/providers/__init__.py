"""Loopback servers that refuse what each provider refuses. They are scripted, from documentation and reports."""
