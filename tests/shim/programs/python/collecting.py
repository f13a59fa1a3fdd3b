"""Collections of each kind and cause, and what a program can see of them."""
import sys

MODULES_AT_START = sorted(sys.modules)

import gc
import os
import threading
import time

from scenario import Knot, collections, make_garbage, play, stop_and_count


def count():
    kept = [Knot() for _ in range(120000)]
    make_garbage()
    gc.collect()
    print(stop_and_count(), sum(each["collected"] for each in gc.get_stats()))
    return kept


def threads():
    workers = [threading.Thread(target=make_garbage) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    print(stop_and_count())


def causes():
    import ctypes

    make_garbage()
    gc.collect()
    knots = [Knot() for _ in range(123)]
    del knots
    gc.collect()
    gc.collect(0)
    ctypes.pythonapi.PyGC_Collect()


def uncollectable():
    import _testcapi

    gc.collect()
    legacy = _testcapi.with_tp_del(type("Legacy", (Knot,), {"__tp_del__": lambda self: None}))
    legacy()
    gc.collect()
    del gc.garbage[0].itself, gc.garbage[:]


def innermost():
    gc.collect()
    print(sys._getframe().f_lineno - 1)


def stacks():
    innermost()
    source = "def dive(n):\n    dive(n - 1) if n else gc.collect()\ndive(200)"
    exec(compile(source, '<a "b"> & \udcff', "exec"), {"gc": gc})


def young_count(depth=40):
    if depth > 0:
        return young_count(depth - 1)
    time.sleep(0.3)  # so that gctap looks at the thresholds again
    gc.collect()
    before = gc.get_count()[0]
    made = []
    print(before, gc.get_count()[0], len(made))


def leak():
    class Hostile(type):
        def __getattribute__(cls, name):
            if name in ("__module__", "__name__", "__dict__"):
                print("the program saw the census")
            return super().__getattribute__(name)

    odd = Hostile("<&>", (), {"__module__": "shop.orders"})
    twins = [type("Twin", (), {}) for _ in range(3)]
    kept = [odd() for _ in range(3000)] + [twin() for twin in twins for _ in range(1000)]
    gc.disable()
    took = 0
    for _ in range(2):
        time.sleep(0.05 + 45 * took)  # a census has to be earned
        kept += [Knot() for _ in range(5000)]
        make_garbage(5000)
        began = time.monotonic()
        gc.collect()
        took = time.monotonic() - began


def controls():
    print(gc.get_threshold()[0])
    gc.set_threshold(4321)
    for _ in range(5000):
        gc.enable()
        gc.disable()


def slow_callbacks():
    gc.callbacks.append(lambda phase, info: time.sleep(0.5))
    began = time.monotonic_ns()
    gc.collect()
    print(time.monotonic_ns() - began)
    gc.callbacks.clear()


def introspect():
    """Prints the same with and without gctap."""
    print(MODULES_AT_START, gc.callbacks, gc.collect, gc.collect.__doc__, gc.disable.__name__)
    gc.disable()
    sys.unraisablehook = lambda it: print(
        it.exc_value, (it.err_msg or "").split("<")[0], getattr(it.object, "__name__", None)
    )

    def once(phase, info):
        gc.callbacks.remove(once)

    def failing(phase, info):
        raise ValueError(phase)

    def telling(phase, info):
        print(phase, sorted(info), info["generation"], gc.collect())

    gc.callbacks.extend([once, telling, failing, 42, telling])
    gc.collect()
    gc.callbacks.clear()
    for wrong in (lambda: gc.collect(7), lambda: gc.collect(age=1), gc.set_threshold):
        try:
            wrong()
        except (TypeError, ValueError) as error:
            print(error)
    gc.callbacks.append(telling)
    del sys.modules["gc"]
    again = __import__("gc")
    again.collect()
    print(again.callbacks is gc.callbacks)
    gc.callbacks.clear()
    gc.collect()


def recursion_limit():
    def dive():
        pair = [[], []]
        pair[0].append(pair)
        dive()

    gc.set_threshold(1)
    sys.setrecursionlimit(60)
    for _ in range(5):
        try:
            dive()
        except RecursionError:
            pass
    print(stop_and_count())


def endless_finalizer():
    entered = threading.Event()

    class Stuck(Knot):
        def __del__(self):
            entered.set()
            time.sleep(1000)

    gc.disable()
    Stuck()
    threading.Thread(target=gc.collect, daemon=True).start()
    entered.wait()
    print(collections())


def subinterpreters():
    try:
        import _interpreters as interpreters
    except ImportError:
        import _xxsubinterpreters as interpreters
    script = "import gc\nassert gc.callbacks == []\nfor _ in range(%d): gc.collect()"
    for times in (2, 3):
        interpreter = interpreters.create()
        assert interpreters.run_string(interpreter, script % times) is None
        interpreters.destroy(interpreter)
    gc.collect()


def libpython():
    import sysconfig

    name = sysconfig.get_config_var("LDVERSION")
    print(os.path.join(sysconfig.get_config_var("LIBDIR"), "libpython%s.so.1.0" % name), end="")


play(globals())
