"""Read the pointer strokes in tests/data/handwriting."""

from pathlib import Path

import numpy as np


def drawings(name):
    """[(digit, strokes), ...], each stroke an array of (x, y) in percent of the pad."""
    text = (Path(__file__).parent / "data" / "handwriting" / f"{name}.txt").read_text()
    found = []
    for line in text.splitlines():
        if not line.startswith("#"):
            head, path = line.split(":")
            digit, size, *corner = map(int, head.split())
            found.append((digit, [_stroke(s) * size / 100 + corner for s in path.split("|")]))
    return found


def _stroke(text):
    points = []
    for part in text.split(";"):
        knots = points[-1:] + [np.array(pair.split(","), float) for pair in part.split()]
        padded = [knots[0], *knots, knots[-1]]
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
            for t in (0, 1 / 3, 2 / 3):  # A Catmull-Rom curve from b to c.
                bow = (c - a) * (1 - t) - (d - b) * t
                points.append(b + (c - b) * t * t * (3 - 2 * t) + bow * t * (1 - t) / 2)
        points.append(knots[-1])
    return np.array(points)
