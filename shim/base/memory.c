#include "base/memory.h"

#include <errno.h>
#include <sys/mman.h>

void *memory_take(size_t size) {
    int saved_errno = errno;
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    errno = saved_errno;
    return memory == MAP_FAILED ? NULL : memory;
}

void memory_return(void *memory, size_t size) {
    int saved_errno = errno;
    munmap(memory, size);
    errno = saved_errno;
}
