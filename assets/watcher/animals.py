class Animal:
    """Anything that has a name and can speak."""

    def __init__(self, name: str) -> None:
        self.name = name

    def sound(self) -> str:
        return "..."

    def speak(self) -> str:
        return self.name + " says " + self.sound()


class Dog(Animal):
    """An animal that barks."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.tricks = 0

    def sound(self) -> str:
        return "woof"


class Puppy(Dog):
    """A dog that barks with excitement."""

    def sound(self) -> str:
        return super().sound() + "!"
