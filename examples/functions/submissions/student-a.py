def mean(marks):
    print(sum(marks) / len(marks))


def is_passed(mark):
    return mark >= 50


mark = int(input("Your mark: "))
print(is_passed(mark))
