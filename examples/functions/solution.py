def mean(marks):
    return sum(marks) / len(marks)


def is_pass(mark):
    return mark >= 50
