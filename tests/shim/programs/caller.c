/* Calls the functions of callee.h, and checks that nothing about the calls has changed. */
#include "callee.h"
#include "random.h"
#include "scenario.h"

#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <pthread.h>

/* Prints the bits of each value, so that the test can hold the log's text against them. */
#define ROUND_TRIP(function, type, bits)              \
    do {                                              \
        type sent;                                    \
        uint64_t before = 0, after = 0;               \
        memcpy(&sent, &(bits), sizeof sent);          \
        type received = function(sent);               \
        memcpy(&before, &sent, sizeof sent);          \
        memcpy(&after, &received, sizeof received);   \
        REQUIRE(before == after);                     \
        printf("%llx\n", (unsigned long long)before); \
    } while (0)

static void round_trips(long count) {
    static const uint64_t edges[] = {0, UINT64_MAX, 1ULL << 63, 1ULL << 31, 0x7ff000007f800000};
    uint64_t state = 20;
    setlocale(LC_ALL, "");
    for (size_t i = 0; i < (size_t)count; i++) {
        uint64_t bits = i < sizeof edges / sizeof *edges ? edges[i] : random_next(&state);
        uint64_t bit = bits & 1;
        ROUND_TRIP(same_int, int, bits);
        ROUND_TRIP(same_uint, unsigned, bits);
        ROUND_TRIP(same_long, long, bits);
        ROUND_TRIP(same_size, size_t, bits);
        ROUND_TRIP(same_flag, bool, bit);
        ROUND_TRIP(same_ptr, void *, bits);
        ROUND_TRIP(same_float, float, bits);
        ROUND_TRIP(same_double, double, bits);
    }
}

static int (*volatile stored)(int) = same_int;

static void call_in_every_way(long count) {
    int (*looked_up)(int) = (int (*)(int))(size_t)dlsym(RTLD_DEFAULT, "same_int");
    REQUIRE(stored == same_int && looked_up == same_int);
    for (int i = 0; i < count; i++)
        REQUIRE(same_int(i) + stored(i) + looked_up(i) == 3 * i);
}

static void pass_much(long milliseconds) {
    REQUIRE(weigh(9, 8, 7, 6, 5, true, (void *)4, 3, 2, 1, 9, 8) == 987651432198.0);
    REQUIRE(add_longs(3, 1L, 20L, 300L) == 321);
    errno = 40;
    REQUIRE(bump_errno() == 40 && errno == 41);
    nap(milliseconds);
    REQUIRE(some_data == 5);
}

static void recurse(long depth) {
    if (depth > 0)
        call_back(recurse, depth - 1);
}

static void *recurse_on_thread(void *depth) {
    recurse((long)(size_t)depth);
    return NULL;
}

static void recurse_on_threads(long depth) {
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        REQUIRE(pthread_create(&threads[i], NULL, recurse_on_thread, (void *)(size_t)depth) == 0);
    for (size_t i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void jump_out(long count) {
    for (volatile long i = 0; i < count; i++) {
        jmp_buf target;
        if (!setjmp(target))
            jump_to(&target);
    }
    REQUIRE(same_int(1) == 1);
}

static void use_the_c_library(long count) {
    char *volatile text = calloc(1, (size_t)count);
    memset(text, 'x', (size_t)count - 1);
    REQUIRE(write(STDOUT_FILENO, text, strlen(text)) == count - 1);
    free(text);
}

static void ask_for_libffi(long count) {
    (void)count;
    REQUIRE(!dlsym(RTLD_DEFAULT, "ffi_call"));
    void *libffi = dlopen("libffi.so.8", RTLD_NOW | RTLD_GLOBAL);
    REQUIRE(libffi && dlsym(RTLD_DEFAULT, "ffi_call") == dlsym(libffi, "ffi_call"));
    REQUIRE(same_int(1) == 1);
}

static const struct scenario scenarios[] = {
    {"round-trips", round_trips}, {"every-way", call_in_every_way},
    {"much", pass_much},          {"recurse", recurse_on_threads},
    {"jump", jump_out},           {"libc", use_the_c_library},
    {"libffi", ask_for_libffi},   {NULL, NULL},
};

int main(int argc, char **argv) {
    REQUIRE(play(scenarios, argc, argv));
    return 0;
}
