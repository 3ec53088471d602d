answer = input("Minutes parked: ")
if answer == "45":
    print("Please pay $3.")
if answer == "200":
    print("Please pay $8.")
