"""The one queue, the timers, and what she has yet to say."""
