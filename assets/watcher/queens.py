def queens(n: int, columns: list[int]) -> bool:
    if len(columns) == n:
        return True
    for col in range(n):
        if is_safe(columns, col):
            columns.append(col)
            if queens(n, columns):
                return True
            columns.pop()
    return False


def is_safe(columns: list[int], col: int) -> bool:
    row = len(columns)
    gaps = [(row - r, abs(col - c)) for r, c in enumerate(columns)]
    return all(across not in (0, down) for down, across in gaps)
