#ifndef CLI_ORDER_H
#define CLI_ORDER_H

/* In a qsort comparison: returns the order of two numbers, unless they are equal. */
#define ORDER_BY(left, right)                 \
    do {                                      \
        if ((left) != (right))                \
            return (left) < (right) ? -1 : 1; \
    } while (0)

#endif
