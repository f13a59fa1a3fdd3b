"""shaped.py COUNT...: for each number, keeps that many objects and makes cyclic garbage.

Python collects fully only when its old objects have grown by a quarter, so this asks now and then.
Those calls measure progress only if they span much of the run. The sleep outweighs the time that a
busy machine takes to start and end the interpreter.
"""
import gc
import sys
import time


class Order:
    pass


orders = []
counts = [int(word) for word in sys.argv[1:]]
for done, wanted in enumerate(counts, 1):
    del orders[wanted:]
    orders.extend(Order() for _ in range(wanted - len(orders)))
    for _ in range(1000):
        garbage = []
        garbage.append(garbage)
    if done % (len(counts) // 9) == 0:
        time.sleep(0.1)
        gc.collect()
