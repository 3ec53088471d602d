"""The Nim lab, with a main program that is not guarded."""


def get_number(name, pile):
    take = int(input(f"{name}, take 1 or 2: "))
    if take not in (1, 2) or take > pile:
        print("That is not allowed.")
        return get_number(name, pile)
    return take


def next_turn(name, pile):
    print(f"It is {name}'s turn. Coins left: {pile}")
    take = get_number(name, pile)
    pile -= take
    if pile == 0:
        print(f"{name} won!")
    return pile


def play_nim():
    print("Take 1 or 2 coins in turn. Whoever takes the last coin wins.")
    one = input("First name: ")
    two = input("Second name: ")
    pile = int(input("How many coins? "))
    while pile > 0:
        pile = next_turn(one, pile)
        one, two = two, one


play_nim()
while input("Play again? (yes/no) ") == "yes":
    play_nim()
print("Goodbye!")
