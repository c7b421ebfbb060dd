"""Her voices: from a written line to samples."""
