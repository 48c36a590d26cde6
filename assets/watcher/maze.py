MAZE = ["......", ".#.##.", ".#..#.", ".####.", "...#.#", "##...."]
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def walk(path: list[tuple[int, int]]) -> bool:
    row, col = path[-1]
    if (row, col) == (5, 5):
        return True
    for down, right in STEPS:
        to = row + down, col + right
        if is_open(*to) and to not in path:
            path.append(to)
            if walk(path):
                return True
            path.pop()
    return False


def is_open(row: int, col: int) -> bool:
    is_inside = 0 <= row < 6 and 0 <= col < 6
    return is_inside and MAZE[row][col] != "#"
