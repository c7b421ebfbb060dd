"""Her trust, her schemes and her advice. Pure; she sees only what was said aloud."""
