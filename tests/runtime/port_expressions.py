"""The port's operators, on the values of a trace."""

import math

BLANKS = {"number": 0, "boolean": False, "text": "", "position": [0, 0, 0], "entity": {"entity": ""}}


def by_axis(operation):
    """A number beside a position stands for each of its axes."""
    def apply(*operands):
        if not any(isinstance(each, list) for each in operands):
            return operation(*operands)
        return list(map(operation, *(each if isinstance(each, list) else [each] * 3 for each in operands)))
    return apply


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def length(a):
    return math.sqrt(dot(a, a))


def direction(a, b):
    way = [end - start for start, end in zip(a, b)]
    return [axis / length(way) for axis in way] if any(way) else way


def angle(a, b):
    return math.degrees(math.atan2(length([a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]), dot(a, b) + 0.0))


OPERATORS = {
    "not": lambda a: not a, "negate": by_axis(lambda a: -a), "abs": abs, "min": min, "max": max,
    "equal": lambda a, b: a == b, "not_equal": lambda a, b: a != b,
    "less": lambda a, b: a < b, "less_or_equal": lambda a, b: a <= b,
    "greater": lambda a, b: a > b, "greater_or_equal": lambda a, b: a >= b,
    "add": by_axis(lambda a, b: a + b), "subtract": by_axis(lambda a, b: a - b),
    "multiply": by_axis(lambda a, b: a * b), "divide": by_axis(lambda a, b: a / b), "remainder": math.fmod,
    "position": lambda *axes: list(axes), "x": lambda a: a[0], "y": lambda a: a[1], "z": lambda a: a[2],
    "length": length, "dot": dot, "angle": angle, "direction": direction,
    "lerp": by_axis(lambda a, b, share: a + (b - a) * share),
}
