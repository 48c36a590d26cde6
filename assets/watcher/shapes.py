class Shape:
    """Any shape that has an area."""

    def get_area(self) -> int:
        return 0

    def describe(self) -> str:
        return f"an area of {self.get_area()}"


class Square(Shape):
    """A shape with four equal sides."""

    def __init__(self, side: int) -> None:
        self.side = side

    def getArea(self) -> int:
        return self.side * self.side


assert Square(3).describe() == "an area of 9"
