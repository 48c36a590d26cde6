def find(items: list[int], x: int, low: int, high: int) -> int:
    """
    >>> find([1, 3, 5, 7], 3, 0, 4)
    1
    >>> find([1, 3, 5, 7], 7, 0, 4)
    3
    >>> find([1, 3, 5, 7], 6, 0, 4)
    -1
    >>> [find([1, 2, 3], x, 0, 3) for x in range(5)]
    [-1, 0, 1, 2, -1]
    """
    if low >= high:
        return -1
    middle = (low + high) // 2
    if items[middle] == x:
        return middle
    if items[middle] < x:
        return find(items, x, middle, high)
    return find(items, x, low, middle)
