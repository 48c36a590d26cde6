Numbers = list[int]


def merge_sort(items: Numbers) -> Numbers:
    if len(items) < 2:
        return items
    half = len(items) // 2
    left = merge_sort(items[:half])
    right = merge_sort(items[half:])
    return merge(left, right)


def merge(a: Numbers, b: Numbers) -> Numbers:
    both, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            both.append(a[i])
            i += 1
        else:
            both.append(b[j])
            j += 1
    return both + a[i:] + b[j:]
