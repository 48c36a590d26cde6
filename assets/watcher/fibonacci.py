def fib(n: int) -> int:
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


def quick_fib(n: int, known: dict[int, int]) -> int:
    if n < 2:
        return n
    if n not in known:
        first = quick_fib(n - 1, known)
        second = quick_fib(n - 2, known)
        known[n] = first + second
    return known[n]
