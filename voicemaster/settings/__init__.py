"""The config file, what was set in play, and people's names."""
