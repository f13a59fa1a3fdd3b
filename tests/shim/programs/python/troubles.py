"""Programs for the command to diagnose and tune."""
import gc
import sys
import time

from scenario import Knot, make_garbage, play


class Receipt:
    def __init__(self):
        self.total = 0


def leak():
    kept = []
    for _ in range(400000):
        kept.append(Receipt())
        Knot()


def leak_with_slow_census():
    """Before Python 3.12, a census raises this event."""
    sys.addaudithook(lambda event, _: event == "gc.get_objects" and time.sleep(0.5))
    leak()


def slow_collections(threshold=None):
    """Each collection takes 5 ms, however fast the machine is."""

    class Slow(Knot):
        def __del__(self):
            if going:
                time.sleep(0.005)
                Slow()

    if threshold:
        gc.set_threshold(int(threshold))
    going = True
    Slow()
    make_garbage(60000)
    going = False


def disabled():
    gc.disable()
    make_garbage()


play(globals())
