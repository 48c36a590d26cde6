def count_down(n: int) -> None:
    if n == 0:
        print("Go!")
    else:
        print(n)
        count_down(n - 2)


count_down(4)
count_down(5)
