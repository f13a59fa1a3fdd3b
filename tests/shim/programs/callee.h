/* Functions to wrap, in a library of their own. */
#ifndef HOSTS_CALLEE_H
#define HOSTS_CALLEE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

int same_int(int value);
unsigned same_uint(unsigned value);
long same_long(long value);
size_t same_size(size_t value);
bool same_flag(bool value);
void *same_ptr(void *value);
float same_float(float value);
double same_double(double value);

/* Enough arguments that some travel on the stack. */
double weigh(int a, double b, long c, float d, size_t e, bool f, void *g, unsigned h, int i, long j,
             int k, long l);

/* Returns the errno that it found, and leaves the next one. */
int bump_errno(void);

long add_longs(int count, ...);
void call_back(void (*callback)(long), long argument);
void jump_to(jmp_buf *target);
void nap(long milliseconds);

extern int some_data;

#endif
