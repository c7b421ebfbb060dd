"""The public game. Pure: no words, clock, files or randomness."""
