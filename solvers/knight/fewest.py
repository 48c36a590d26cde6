"""Fewest first: the search of `plain.py`, with its jumps tried in a better order.

A square with few onward jumps is about to be cut off, so the knight goes there while it can.
This is Warnsdorff's rule. To run it: python -m solvers.knight.fewest
"""

from solvers.knight.plain import Square, Tour, extend, jumps_from


class FewestFirstTour(Tour):
    """A tour that tries first the square with the fewest onward jumps."""

    def next_squares(self) -> list[Square]:
        """List the legal jumps, fewest onward jumps first."""
        return sorted(super().next_squares(), key=self.count_onward_jumps)

    def count_onward_jumps(self, square: Square) -> int:
        return len([end for end in jumps_from(square) if self.is_legal(end)])


if __name__ == "__main__":
    tour = FewestFirstTour(8, 8)
    print(tour.path if extend(tour) else "There is no tour.")
