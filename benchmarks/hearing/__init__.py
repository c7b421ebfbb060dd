"""Measures the listener beside other recognisers: see docs/hearing.md."""
