class Account:
    """A bank account."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.balance = 0

    def deposit(self, amount: int) -> None:
        self.balance += amount


class Savings(Account):
    """An account that earns interest."""

    def __init__(self, owner: str, percent: int) -> None:
        self.percent = percent

    def add_interest(self) -> None:
        self.deposit(self.balance * self.percent // 100)


account = Savings("me", 5)
account.deposit(200)
account.add_interest()
assert account.balance == 210
