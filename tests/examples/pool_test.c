#include <criterion/criterion.h>
#include <errno.h>
#include <pool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

enum { OBJECT_BYTES = 1024, SLABS = 4, PER_SLAB = POOL_SLAB_BYTES / OBJECT_BYTES - 1 };

static bool is_mapped(void *object) {
    void *slab = (void *)((uintptr_t)object / POOL_SLAB_BYTES * POOL_SLAB_BYTES);
    return msync(slab, 1, MS_ASYNC) == 0 || errno != ENOMEM;
}

Test(pool, trimming_unmaps_the_empty_slabs_only) {
    struct pool *pool = pool_create(OBJECT_BYTES);
    char *objects[SLABS * PER_SLAB];
    for (size_t i = 0; i < SLABS * PER_SLAB; i++)
        objects[i] = memset(pool_alloc(pool), 'x', OBJECT_BYTES);
    cr_expect_eq(pool_trim(pool), 0);

    for (size_t i = 1; i < SLABS * PER_SLAB; i++)
        pool_free(pool, objects[i]);
    size_t released = pool_trim(pool);
    bool still_mapped = is_mapped(objects[PER_SLAB]);
    cr_expect_eq(released, (SLABS - 1) * POOL_SLAB_BYTES);
    cr_expect_not(still_mapped);

    for (size_t i = 1; i < SLABS * PER_SLAB; i++)
        memset(pool_alloc(pool), 'y', OBJECT_BYTES);
    cr_expect(objects[0][0] == 'x' && objects[0][OBJECT_BYTES - 1] == 'x');
    pool_destroy(pool);
}

Test(pool, sizes_out_of_range_are_refused) {
    cr_expect_null(pool_create(0));
    cr_expect_null(pool_create(POOL_MAX_OBJECT_BYTES + 1));
}
