/* A program with a make-believe collector, which does what its arguments say, in order:
 *
 *   heap NAME   start a collector of that name, with a heap of 8 MiB
 *   pauses N    pause N times, for 10 ms each
 *   objects N   collect partially and then fully, leaving N objects of unknown size
 *   touch N     make N MiB resident
 *   signals     print "ready", then each signal as it comes, until SIGTERM
 *   exec ...    become the command that the other arguments make
 */
#include <gctap.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MIB = 1024 * 1024, PAUSE_US = 10000 };

static void pause_once(gctap_reporter *tap) {
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 16);
    gctap_heap_before(tap, 8 * MIB, 8 * MIB);
    usleep(PAUSE_US);
    gctap_heap_after(tap, MIB, 8 * MIB);
    gctap_pause_end(tap);
}

static void collect_objects(gctap_reporter *tap, gctap_kind kind, size_t left) {
    gctap_pause_begin(tap, GCTAP_ALLOCATION_FAILURE, 0);
    gctap_collection(tap, kind);
    gctap_live_objects(tap, left);
    gctap_pause_end(tap);
}

static void count_objects(gctap_reporter *tap, size_t live) {
    collect_objects(tap, GCTAP_PARTIAL, 2 * live);
    collect_objects(tap, GCTAP_FULL, live);
}

static void touch(size_t bytes) {
    char *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(pages, 1, bytes);
}

static void print_signals(void) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    dprintf(STDOUT_FILENO, "ready\n");
    for (int number = 0; number != SIGTERM;)
        if (sigwait(&all, &number) == 0)
            dprintf(STDOUT_FILENO, "%s\n", sigabbrev_np(number));
}

int main(int argc, char **argv) {
    gctap_reporter *tap = NULL;
    for (int i = 1; i < argc; i++) {
        long count = i + 1 < argc ? strtol(argv[i + 1], NULL, 10) : 0;
        if (strcmp(argv[i], "heap") == 0 && i + 1 < argc)
            tap = gctap_open(argv[i + 1], NULL);
        else if (strcmp(argv[i], "pauses") == 0)
            while (count-- > 0)
                pause_once(tap);
        else if (strcmp(argv[i], "objects") == 0)
            count_objects(tap, (size_t)count);
        else if (strcmp(argv[i], "touch") == 0)
            touch((size_t)count * MIB);
        else if (strcmp(argv[i], "signals") == 0)
            print_signals();
        else if (strcmp(argv[i], "exec") == 0 && i + 1 < argc)
            return execvp(argv[i + 1], argv + i + 1);
    }
    return 0;
}
