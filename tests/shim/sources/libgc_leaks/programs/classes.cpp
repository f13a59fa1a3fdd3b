/* A planted leak in C++: PROGRAM ORDERS. libgc gives an object of each class 256 bytes. */
#include <cstdlib>
#include <gc.h>
#include <gc/gc_allocator.h>
#include <vector>

namespace shop {

struct Paper {
    static void *operator new(std::size_t bytes) {
        return GC_MALLOC(bytes);
    }
    static void operator delete(void *object) {
        GC_FREE(object);
    }
    virtual ~Paper() = default;
    char lines[240];
};

struct Scratch : Paper {};
struct Cached : Paper {};
template <typename Currency> struct Order : Paper {};

/* It begins with a pointer to static data, which is no vtable. */
struct Label {
    const char *text;
};

Paper *volatile scratch;
Label *volatile label;
std::vector<Paper *, gc_allocator<Paper *>> cache, orders;

[[gnu::noinline]] void new_scratch() {
    scratch = new Scratch;
}

[[gnu::noinline]] void new_cached(std::size_t round) {
    cache[round % cache.size()] = new Cached;
}

[[gnu::noinline]] void new_order() {
    orders.push_back(new Order<int>);
}

} // namespace shop

int main(int, char **argv) {
    GC_INIT();
    shop::label = GC_NEW(shop::Label);
    shop::label->text = __func__;
    shop::cache.resize(20000);
    for (std::size_t round = 0, rounds = std::strtoul(argv[1], nullptr, 10); round < rounds;
         round++) {
        shop::new_scratch();
        shop::new_scratch();
        shop::new_cached(round);
        shop::new_order();
    }
    GC_gcollect();
}
