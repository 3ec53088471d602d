pile = int(input("How many pencils? "))
print("|" * pile)
