"""The child processes that hold the sound card and the speech engine.

Both kinds of library can hang, abort and print over the terminal. In a process of its own, each
is simply killed and started again. Workers import as little as they can, to stay small and quick.
"""
