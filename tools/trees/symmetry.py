"""Which guesses of digits or colours are the same guess in disguise.

Reorder the places and rename the digits so that every guess so far is unchanged, and the candidates
are unchanged too. Two guesses that such a symmetry turns into each other are then equally good, so
only the least of them need be tried. The least always brings in new digits in order, so the digits
used so far are 0 to some k, and the rest are interchangeable.
"""

from itertools import permutations
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from engine.bulls.solver.kernels import Codes, Integers

_TURNS_WITH_REORDERING = 2
"""Few reorderings of the places survive a third guess, and following those would take long."""


class Symmetry(NamedTuple):
    places: tuple[int, ...]
    """Where each place takes its digit from."""
    names: tuple[int, ...]
    """The new name of each digit used so far."""

    def least_images(self, codes: Codes) -> Integers:
        """Map each code, naming its new digits so as to give the least number."""
        moved = codes[:, self.places]
        used = len(self.names)
        is_new = moved >= used
        first_places = (moved[:, :, None] == moved[:, None, :]).argmax(axis=2)
        new_so_far = (is_new & (first_places == np.arange(moved.shape[1]))).cumsum(axis=1)
        new_names = used - 1 + np.take_along_axis(new_so_far, first_places, axis=1)
        names = np.array([*self.names, *range(used, 10)])
        return _numbers(np.where(is_new, new_names, names[moved]))

    def fixing(self, guess: list[int]) -> Self:
        """Name the guess's new digits too, in the way that maps the guess to itself."""
        names = dict(enumerate(self.names))
        names.update(
            (guess[source], digit) for source, digit in zip(self.places, guess, strict=True)
        )
        return self._replace(names=tuple(names[digit] for digit in range(len(names))))


Group: TypeAlias = tuple[Symmetry, ...]
"""The symmetries of some guesses, starting with the one that changes nothing."""


def successor_table(codes: Codes) -> Integers:
    """Number the groups from 0, the start, and tabulate the group that each guess leads to.

    A guess that need not be tried has -1.
    """
    start = tuple(Symmetry(places, ()) for places in permutations(range(codes.shape[1])))
    numbers = {start: 0}
    queue = [(start, 0)]
    rows = []
    for group, turn in queue:
        row = np.full(len(codes), -1, np.int64)
        for guess, successor in _successors(codes, group, turn).items():
            if successor not in numbers:
                numbers[successor] = len(numbers)
                queue.append((successor, turn + 1))
            row[guess] = numbers[successor]
        rows.append(row)
    return np.array(rows)


def _successors(codes: Codes, group: Group, turn: int) -> dict[int, Group]:
    images = np.array([symmetry.least_images(codes) for symmetry in group])
    numbers = _numbers(codes)
    unchanged = images == numbers
    followed = group if turn < _TURNS_WITH_REORDERING else group[:1]
    return {
        guess: tuple(
            symmetry.fixing(codes[guess].tolist())
            for index, symmetry in enumerate(followed)
            if unchanged[index, guess]
        )
        for guess in np.flatnonzero(images.min(axis=0) == numbers).tolist()
    }


def _numbers(codes: Codes | Integers) -> Integers:
    return codes @ 10 ** np.arange(codes.shape[1], dtype=np.int64)[::-1]
