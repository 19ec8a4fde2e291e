"""Plainly drawn digits, as strokes in a unit box with y downwards. Model-made, not a person's."""

import numpy as np


def arc(x, y, width, height, start, end):
    """Clockwise from `start` to `end` degrees, where 0 is to the right."""
    angles = np.radians(np.linspace(start, end, 16))
    return list(zip(x + width * np.cos(angles), y + height * np.sin(angles), strict=True))


SHAPES = [
    ("0", [arc(0.5, 0.5, 0.32, 0.5, -90, -450)]),
    ("0", [arc(0.5, 0.5, 0.42, 0.5, -80, -455)]),
    ("1", [[(0.5, 0), (0.5, 1)]]),
    ("1", [[(0.38, 0.16), (0.55, 0), (0.55, 1)]]),
    ("2", [[*arc(0.5, 0.27, 0.3, 0.27, 190, 395), (0.18, 1), (0.85, 1)]]),
    ("2", [[(0.2, 0.15), (0.45, 0), (0.75, 0.1), (0.75, 0.4), (0.2, 0.95), (0.85, 0.95)]]),
    ("3", [arc(0.47, 0.24, 0.3, 0.24, 200, 450) + arc(0.47, 0.74, 0.34, 0.26, 270, 520)]),
    ("3", [[(0.2, 0.05), (0.7, 0.05), (0.4, 0.45), *arc(0.45, 0.72, 0.34, 0.28, 270, 510)]]),
    ("4", [[(0.25, 0), (0.17, 0.58), (0.85, 0.58)], [(0.68, 0), (0.68, 1)]]),
    ("4", [[(0.65, 0), (0.12, 0.66), (0.88, 0.66)], [(0.65, 0), (0.65, 1)]]),
    ("5", [[(0.8, 0), (0.28, 0), (0.24, 0.44), *arc(0.47, 0.7, 0.33, 0.3, 240, 510)]]),
    ("5", [[(0.8, 0), (0.2, 0), (0.2, 0.45), (0.7, 0.48), (0.8, 0.75), (0.6, 1), (0.2, 0.97)]]),
    ("6", [[(0.68, 0), (0.38, 0.2), *arc(0.5, 0.73, 0.28, 0.27, 190, -170)]]),
    ("6", [arc(0.6, 0.6, 0.4, 0.6, 285, 170) + arc(0.5, 0.72, 0.3, 0.28, 170, -170)]),
    ("7", [[(0.15, 0), (0.85, 0), (0.42, 1)]]),
    ("7", [[(0.18, 0.05), (0.8, 0), (0.55, 1)]]),
    ("8", [arc(0.5, 0.23, 0.25, 0.23, 90, 450), arc(0.5, 0.73, 0.3, 0.27, -90, 270)]),
    (
        "8",
        [
            arc(0.5, 0.2, 0.26, 0.2, 20, -210)
            + arc(0.5, 0.79, 0.27, 0.21, -30, 210)
            + [(0.75, 0.27)]
        ],
    ),
    ("9", [[*arc(0.48, 0.25, 0.28, 0.25, 0, -360), (0.7, 1)]]),
    ("9", [arc(0.5, 0.27, 0.29, 0.27, 10, -350) + arc(0.42, 0.45, 0.37, 0.55, 0, 115)]),
]


def drawings(copies, seed=0):
    """Each shape at random sizes, places and slants, on a pad from 0 to 1."""
    random = np.random.default_rng(seed)
    for label, strokes in SHAPES * copies:
        size, slant, width = (
            random.uniform(0.25, 0.7),
            random.uniform(-0.05, 0.2),
            random.uniform(0.8, 1.1),
        )
        corner = random.uniform(0.05, 0.9 - size, 2)
        stretch = np.array([[width, 0], [-slant, 1]]) * size
        yield (
            label,
            [
                (np.array(stroke) @ stretch + corner + (slant * size, 0)).tolist()
                for stroke in strokes
            ],
        )
