pencils = int(input("Number of pencils? "))
name = input("Who starts, John or Jack? ")
print("Pencils:", "|" * pencils)
print(name, "starts.")
