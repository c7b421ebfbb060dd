"""The print-and-play kit, as one PDF. Lengths are in millimetres, type sizes in points."""
