"""Dice that fall as a test says."""

from collections import deque
from random import Random

from rules.dice.base import Dice


class Scripted(Dice):
    """Gives these faces in order. Past them it fails the test, unless it has a seed to go on with."""

    def __init__(self, *faces, seed=None):
        self.faces = deque(faces)
        self.random = None if seed is None else Random(seed)

    def roll(self, sides, cuts=None):
        if not self.faces:
            assert self.random, f"a d{sides} was rolled that the test did not script"
            return self.random.randint(1, sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"{face} is not a face of a d{sides}"
        return face
