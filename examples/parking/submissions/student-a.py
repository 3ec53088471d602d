minutes = int(input("Minutes parked: "))
if minutes < 1:
    print("That cannot be.")
elif minutes > 30:
    print(f"Please pay ${8 if minutes > 120 else 3}.")
else:
    print("No charge.")
