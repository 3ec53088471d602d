"""A right stage 5, with a bot that moves at random when it is losing."""

import random


def read_pile() -> int:
    while True:
        answer = input()
        if not answer.isdecimal():
            print("The number of pencils should be numeric")
        elif int(answer) == 0:
            print("The number of pencils should be positive")
        else:
            return int(answer)


def read_move(pile: int) -> int:
    while True:
        answer = input()
        if answer not in ("1", "2", "3"):
            print("Possible values: '1', '2' or '3'")
        elif int(answer) > pile:
            print("Too many pencils were taken")
        else:
            return int(answer)


print("How many pencils would you like to use:")
pile = read_pile()
print("Who will be the first (John, Jack):")
while (player := input()) not in ("John", "Jack"):
    print("Choose between 'John' and 'Jack'")
while pile > 0:
    print("|" * pile)
    if player == "Jack":
        print("Jack's turn:")
        count = (pile - 1) % 4 or random.randint(1, min(pile, 3))
        print(count)
    else:
        print("John's turn!")
        count = read_move(pile)
    pile -= count
    player = "John" if player == "Jack" else "Jack"
print(f"{player} won!")
