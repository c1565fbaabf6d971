"""The words on the recap's chart, which the worker is given ready translated."""

from msgspec import Struct


class ChartText(Struct, frozen=True):
    title: str
    scale: str
    time: str
    turning_point: str
