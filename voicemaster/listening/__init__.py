"""Parses become a decision: act, ask or ignore."""
