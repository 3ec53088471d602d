minutes = int(input("Minutes parked: "))
if minutes <= 30:
    print("No charge.")
elif minutes <= 120:
    print("Please pay $3.")
else:
    print("Please pay $8.")
