"""Timings and fault runs. docs/speed.md gives their commands and figures."""
