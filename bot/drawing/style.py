"""The colours used in all pictures: off-white and black on dark teal, with gold for highlights."""

Colour = tuple[int, int, int]

FELT: Colour = (17, 88, 98)
SHADE: Colour = (9, 54, 63)
MIST: Colour = (170, 212, 212)
PAPER: Colour = (255, 252, 244)
INK: Colour = (22, 23, 29)
GOLD: Colour = (255, 194, 56)
SKY: Colour = (104, 196, 255)
ROSE: Colour = (255, 146, 170)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


RULE = mix(FELT, MIST, 0.25)
"""The colour of faint lines."""
COLOURS = FELT, SHADE, MIST, PAPER, INK, GOLD, RULE, SKY, ROSE
"""The palette's base colours. A PNG can hold only these and their blends.

Any other colour is replaced by the nearest in the palette.
"""
