name = input("Your name: ")
age = int(input("Your age: "))
print(f"Hi, {name}. Next year you will be {age + 1}.")
