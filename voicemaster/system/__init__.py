"""Paths, text files, the one atomic write, streams and errors."""
