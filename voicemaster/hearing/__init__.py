"""Sound becomes a transcript. Nothing here knows what a word means."""
