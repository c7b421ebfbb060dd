"""Microphone, recogniser, voices, speaker and model files. Knows no rule of the game."""
