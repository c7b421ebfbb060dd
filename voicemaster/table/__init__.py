"""One game under way: the open prompt, undo and the journal. No audio, clock or terminal."""
