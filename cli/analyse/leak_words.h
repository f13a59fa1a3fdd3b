/* Leaks in words. Each result is the caller's to free, and may quote the log. */
#ifndef CLI_LEAK_WORDS_H
#define CLI_LEAK_WORDS_H

#include "analyse/leaks.h"
#include "common/units.h"

/* "45 MiB ± 5, growing, allocated by `new_order` (shop.c:31); 1000000 objects of type `Order`;
 * held by the global `orders`.", or why there is no culprit. NULL if there is no table. */
char *leak_verdict(const struct leaks *leaks);

/* For a finding that live data grows: its evidence with the culprit added, if there is one; and
 * advice on how to find one, or NULL. */
char *with_culprit(const struct leaks *leaks, const char *evidence);
char *how_to_find_culprit(const struct leaks *leaks, const struct heap *heap);

/* The name of a type, with its site if it is known only by size. */
char *type_title(const struct table_row *type);

/* "the global `orders`". */
char *holder_title(const struct table_row *holder);

/* "45 MiB ± 5", with no more digits than the error leaves standing; plain if there is none. */
struct label format_estimate(double bytes, double error);

#endif
