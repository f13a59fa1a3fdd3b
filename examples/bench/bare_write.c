/* The yardstick for logging: appends equal pieces to a file, and does nothing else. */
#include "clock.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static char piece[65536];
    size_t bytes = argc == 4 ? strtoul(argv[2], NULL, 10) : 0;
    size_t count = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    if (bytes == 0 || bytes > sizeof piece || count == 0) {
        fputs("usage: bare-write FILE BYTES COUNT\n", stderr);
        return 2;
    }
    memset(piece, 'x', bytes);
    int fd = open(argv[1], O_WRONLY | O_CREAT | O_EXCL | O_APPEND, 0666);
    if (fd < 0)
        err(EXIT_FAILURE, "%s", argv[1]);
    double start = now_ms();
    for (size_t i = 0; i < count; i++)
        if (write(fd, piece, bytes) != (ssize_t)bytes)
            err(EXIT_FAILURE, "%s", argv[1]);
    fprintf(stderr, "write: %.3f us\n", (now_ms() - start) * 1e3 / (double)count);
    return EXIT_SUCCESS;
}
