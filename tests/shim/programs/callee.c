#include "callee.h"

#include <errno.h>
#include <stdarg.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define SAME(name, type)           \
    type same_##name(type value) { \
        return value;              \
    }
// NOLINTEND(bugprone-macro-parentheses)

SAME(int, int)
SAME(uint, unsigned)
SAME(long, long)
SAME(size, size_t)
SAME(flag, bool)
SAME(ptr, void *)
SAME(float, float)
SAME(double, double)

int some_data = 5;

double weigh(int a, double b, long c, float d, size_t e, bool f, void *g, unsigned h, int i, long j,
             int k, long l) {
    const double digits[] = {a, b, (double)c, d, (double)e, f, (double)(size_t)g,
                             h, i, (double)j, k, (double)l};
    double number = 0;
    for (size_t place = 0; place < sizeof digits / sizeof *digits; place++)
        number = number * 10 + digits[place];
    return number;
}

int bump_errno(void) {
    return errno++;
}

long add_longs(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    long sum = 0;
    while (count-- > 0)
        sum += va_arg(arguments, long);
    va_end(arguments);
    return sum;
}

void call_back(void (*callback)(long), long argument) {
    callback(argument);
}

void jump_to(jmp_buf *target) {
    longjmp(*target, 1);
}

void nap(long milliseconds) {
    usleep((useconds_t)milliseconds * 1000);
}
