minutes = int(input("Minutes parked: "))
price = 0
if minutes >= 31:
    price = 3
if minutes >= 121:
    price = 8
print(f"Please pay ${price}." if price else "No charge.")
