from game import Invader, OopyInvaders


class Sprayer(Invader):
    """An invader that fires three shots at once."""

    points, hit_points = 80, 2
    colour = "green"
    sprite = """
        ..#.....#..
        ...#####...
        .##o###o##.
        ###########
        #.#..#..#.#
    """

    def shoot(self) -> None:
        """Fire in three directions at once."""
        super().shoot()  # straight down
        self.fire(-25)
        self.fire(25)

    def hurt(self) -> None:
        """Turn red, and dive."""
        self.colour = "red"
        self.dive()


OopyInvaders(invaders=[Sprayer]).run()
