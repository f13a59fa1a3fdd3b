/* Sends the calls of one exported function, of one copy of its library, to a replacement.
 *
 * The function's entry in its library's symbol table is rewritten, so the loader goes on choosing
 * between copies by its own rules, and whatever it binds later (lazily, in a later library, or by
 * dlsym) gets that copy's replacement. What it has bound already is patched. Nothing is interposed
 * by name, so no call can reach the wrong copy, and a shim that is off is in no call's way. */
#ifndef SHIM_REDIRECT_H
#define SHIM_REDIRECT_H

#include "hooking/object.h"

struct redirect {
    const char *name; /* lasts as long as the process */
    elf_symbol *symbol;
    uintptr_t original, replacement;
    bool applied;
};

/* Where calls of a function go at present. */
uintptr_t redirect_target(const struct object *library, const elf_symbol *symbol);

/* `library` comes from a visit. Says so on stderr if the system forbids it. */
void redirect_calls(const struct object *library, struct redirect *redirects, size_t count);

/* Whether the library has been unloaded, even if it is back at the same address. */
bool redirect_is_gone(const struct redirect *redirect);

/* The name of a redirected function that holds `address`, which its library no longer knows. */
const char *redirect_function_at(const struct object *library, uintptr_t address);

#endif
