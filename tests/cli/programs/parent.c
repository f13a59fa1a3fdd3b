/* Says that it ran, and then becomes the command in its arguments, if there is one. */
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    puts("ran");
    fflush(stdout);
    return argc > 1 ? execvp(argv[1], argv + 1) : 0;
}
