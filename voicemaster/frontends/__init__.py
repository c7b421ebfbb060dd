"""Thin adapters on a Session. Several may plug into one at once."""
