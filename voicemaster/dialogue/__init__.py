"""Loads and checks lines/; turns words into meanings, and events into lines."""
