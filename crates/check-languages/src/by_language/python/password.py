"""Stands in for the library's `getpass`, which would read behind the back of `keyboard.py`."""

import os


def getpass(prompt: str = "Password: ", stream: object = None, **_: object) -> str:
    secret = input(prompt)
    print()
    return secret


def getuser() -> str:
    return os.environ["USER"]


class GetPassWarning(UserWarning):
    pass
