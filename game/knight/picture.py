"""A tour drawn in text."""

from solvers.cells import column_name


def tour_picture(grid: list[list[int]]) -> str:
    width, margin = len(str(len(grid) * len(grid[0]))) + 1, len(str(len(grid)))
    lines = [
        " " * (margin + 2) + "".join(column_name(col).rjust(width) for col in range(len(grid[0])))
    ]
    for row, numbers in enumerate(grid, 1):
        lines.append(
            f"{row:>{margin}} |" + "".join(str(number or ".").rjust(width) for number in numbers)
        )
    return "\n".join(lines)
