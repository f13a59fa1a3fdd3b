"""What a program may do to the process that gctap lives in."""
import gc
import os
import signal
import sys
import time

from scenario import Knot, make_garbage, play, stop_and_count


def collect(times="3"):
    for _ in range(int(times)):
        gc.collect()


def report(since=0):
    """A line for each process: its pid, and the collections that its log must have."""
    os.write(1, b"%d %d\n" % (os.getpid(), stop_and_count() - since))


def work(inherited):
    gc.enable()
    make_garbage()
    report(inherited)


def children(method):
    import multiprocessing

    context = multiprocessing.get_context(method)
    make_garbage()
    inherited = stop_and_count() if method == "fork" else 0
    workers = [context.Process(target=work, args=(inherited,)) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
        assert worker.exitcode == 0
    report()


def prefork():
    """A server whose workers inherit its socket and its frozen objects, and end by sys.exit."""
    import socket

    ours, theirs = socket.socketpair()
    inherited = stop_and_count()
    gc.freeze()
    for _ in range(3):
        if os.fork() == 0:
            theirs.recv(1)
            work(inherited)
            sys.exit()
    ours.send(b"abc")
    for _ in range(3):
        assert os.wait()[1] == 0
    report()


def fork_beside_a_thread():
    import threading
    import warnings

    warnings.simplefilter("ignore")
    done = threading.Event()

    def churn():
        while not done.is_set():
            make_garbage(1000)

    thread = threading.Thread(target=churn)
    thread.start()
    for _ in range(8):
        if os.fork() == 0:
            collect(1)
            os._exit(0)
        assert os.wait()[1] == 0
    done.set()
    thread.join()


def fork_in_a_finalizer():
    class Forking(Knot):
        def __del__(self):
            pids.append(os.fork())

    pids = []
    inherited = stop_and_count()
    Forking()
    collect(2)
    report(0 if pids[0] else inherited)
    assert not pids[0] or os.wait()[1] == 0


def failed_children():
    """subprocess uses vfork, whose child calls exec and _exit in its parent's memory."""
    import subprocess

    make_garbage()
    for start in (lambda: subprocess.run(["/none"]), lambda: os.execv("/none", ["none"])):
        try:
            start()
        except FileNotFoundError:
            make_garbage()
    report()


def end(how):
    make_garbage()
    collect()
    report()
    if how == "_exit":
        os._exit(7)
    if how == "exec":
        os.execv("/bin/sh", ["sh", "-c", "exit 7"])
    os.kill(os.getpid(), getattr(signal, how))


def late():
    import atexit

    atexit.register(collect)


def descriptors():
    """Becomes a daemon: leaves its folder, closes what it has, and reuses the numbers."""
    import resource

    collect()
    own = os.path.abspath("own.txt")
    os.chdir("/")
    highest = min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], 4096)
    os.closerange(3, highest)
    descriptor = os.open(own, os.O_WRONLY | os.O_CREAT)
    assert descriptor == 3
    for number in range(4, highest - 8):
        os.dup2(descriptor, number)
    collect()


def surroundings():
    """Prints the same with and without gctap."""
    import ctypes
    import locale
    import subprocess

    locale.setlocale(locale.LC_ALL, "")
    os.environ["TZ"] = "XYZ-9"
    time.tzset()
    libc = ctypes.PyDLL(None, use_errno=True)
    for _ in range(3):
        ctypes.set_errno(25)
        libc.PyGC_Collect()
        print(ctypes.get_errno())
    print(locale.str(1.5), time.localtime(0).tm_hour, len(os.listdir("/proc/self/task")))
    print([line for line in open("/proc/self/status") if line.startswith(("SigB", "SigI", "SigC"))])
    print(subprocess.run(["ls", "/proc/self/fd"], close_fds=False, stdout=-1).stdout)
    print(libc.unshare(0x10000000))  # CLONE_NEWUSER


def storm():
    signals = []
    signal.signal(signal.SIGALRM, lambda *_: signals.append(1))
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    while len(signals) < 100:
        gc.collect(0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    report()


def size_limit():
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # Python ignores it
    resource.setrlimit(resource.RLIMIT_FSIZE, (8192, resource.RLIM_INFINITY))
    collect(40)
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    report()


def lose_reader():
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it
    collect()
    os.close(reader)
    collect()


def lose_log():
    collect()
    os.remove("gc.xml")
    collect(2)


def growth():
    def pages():
        for _ in range(3000):
            gc.collect(0)
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[0]), sys.getallocatedblocks()

    gc.freeze()
    pages()
    before, after = pages(), pages()
    print(after[0] - before[0], after[1] - before[1])


if __name__ == "__main__":
    play(globals())
