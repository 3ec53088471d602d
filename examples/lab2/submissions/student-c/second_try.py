pile = int(input("How many pencils? "))
first = input("Who goes first (John, Jack)? ")
print("|" * pile)
print(first, "goes first")
