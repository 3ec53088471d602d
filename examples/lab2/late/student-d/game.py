size = int(input("Size of the pile: "))
player = input("First player (John/Jack): ")
print(size * "|")
print(f"Your move, {player}")
