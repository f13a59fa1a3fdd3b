/* The worst kind of program for the shim's search for a libgc inside it: it has none, imports what
 * libgc would, and has 100,000 symbols. */
#include <ucontext.h>

__asm__(".pushsection .rodata\n"
        ".macro one_symbol\n"
        "symbol_\\@: .byte 0\n"
        ".type symbol_\\@, STT_OBJECT\n"
        ".size symbol_\\@, 1\n"
        ".endm\n"
        ".rept 100000\n"
        "one_symbol\n"
        ".endr\n"
        ".popsection");

int main(void) {
    ucontext_t context;
    return getcontext(&context);
}
