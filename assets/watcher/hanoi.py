Peg = list[int]


def move(n: int, start: Peg, goal: Peg, spare: Peg) -> None:
    if n > 0:
        move(n - 1, start, spare, goal)
        goal.append(start.pop())
        print(A, B, C)
        move(n - 1, spare, goal, start)


A, B, C = [3, 2, 1], Peg(), Peg()
move(3, A, C, B)
