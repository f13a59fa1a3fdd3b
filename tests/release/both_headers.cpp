// Both public headers serve C++.
#include <gctap.h>
#include <mcheap.h>

struct pair {
    pair *next;
};

int main() {
    static const mc_type pair_type = {"pair", sizeof(pair), 0, MC_REF(pair, next)};
    mc_heap *heap = mc_heap_create(nullptr);
    mc_thread *thread = mc_thread_attach(heap);
    mc_scope scope = mc_scope_open(thread);
    pair *loop = static_cast<pair *>(mc_alloc(thread, &pair_type));
    MC_ROOT(thread, loop);
    mc_store(thread, &loop->next, loop);
    mc_collect(thread);
    bool intact = loop->next == loop;
    mc_scope_close(thread, scope);
    mc_heap_destroy(heap);

    gctap_reporter *tap = gctap_open("c++", nullptr);
    gctap_pause_begin(tap, GCTAP_EXPLICIT, 0);
    gctap_pause_end(tap);
    return intact ? 0 : 1;
}
