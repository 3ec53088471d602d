pile = int(input("How many pencils would you like to use:\n"))
first = input("Who will be the first (John, Jack):\n")
print("|" * pile)
print(first, "is going first!")
