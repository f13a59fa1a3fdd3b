"""What the scenarios share. Each script runs the function that its first argument names."""
import gc
import sys


class Knot:
    """Only a collection frees one."""

    def __init__(self):
        self.itself = self


def make_garbage(count=60000):
    for _ in range(count):
        Knot()


def collections():
    return sum(generation["collections"] for generation in gc.get_stats())


def stop_and_count():
    """With collection off, the count stays true: there is not even one at shutdown."""
    gc.disable()
    return collections()


def play(functions):
    functions[sys.argv[1]](*sys.argv[2:])
