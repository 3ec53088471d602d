pile = int(input("How many pencils? "))
first = input("Who goes first (John, Jack)? ")
for _ in range(1, pile):
    print("|", end="")
print()
print(first, "is going first!")
