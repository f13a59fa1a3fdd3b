/* Names as programmers write them, from the symbols that compilers make of them. Every result is
 * the caller's to free, and is one line of valid UTF-8. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

/* "Shop::add(int)" for C++, "Order::new" for Crystal, "parse" for "parse.constprop.0". */
char *spell_symbol(const char *symbol);

/* The same, but a C++ function loses its result type, and long template arguments become "<...>".
 */
char *spell_function(const char *symbol);

/* "new_order shop.c:31", or the function alone if the file or line is unknown (NULL or 0). */
char *spell_frame(const char *function, const char *path, long line);

/* Within a spelt symbol, the class whose vtable it is; or NULL. */
const char *class_of_vtable(const char *spelt);

#endif
