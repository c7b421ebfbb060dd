"""Strategies, and the dealer who holds the true cards when the program deals."""
