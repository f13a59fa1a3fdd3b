/* Chromium, used as a person would use it, through its debugging protocol. A script's error, a
 * message on the console or a request for anything but a page fails the test. */
#ifndef TESTS_BROWSER_H
#define TESTS_BROWSER_H

#include "command.h"

struct screen {
    int width, height;
    bool touch, dark;
};

#define DESKTOP ((struct screen){1200, 900, false, false})
#define PHONE ((struct screen){360, 740, true, true})

void browser_leave(void);
#define BROWSER_SUITE(name) TestSuite(name, .init = launching_enter, .fini = browser_leave)

/* Opens a file of the scratch folder, whose name may have a fragment after it. */
void visit(const char *address, struct screen screen);
void reload(void);

/* Presses Back, and waits until the expression is true. */
void go_back(const char *arrived);

/* The value of an expression, as a string, once the page has drawn. It may use visitor.js. */
const char *see(const char *expression);

/* What can be read in an element, with single spaces; or "hidden". */
const char *text_in(const char *selector);

#define EXPECT_SEEN(expression, expected) cr_expect_str_eq(see(expression), expected)
#define EXPECT_TEXT(selector, expected) cr_expect_str_eq(text_in(selector), expected)
#define EXPECT_TEXT_IN(selector, part) EXPECT_IN(text_in(selector), part)

/* A place on a chart is a share of the width between its axes. */
enum { SHIFT = 8, CONTROL = 2 };
void hover(const char *chart, double place);
void drag(const char *chart, double from, double to, int modifiers);
void turn_wheel(const char *chart, double place, int pixels, int modifiers);
void click(const char *selector);
void press(const char *key, int modifiers);

/* Each finger goes down, slides and lifts. One that stays where it is taps. */
struct finger {
    double from, to;
};
void touch(const char *chart, const struct finger *fingers, size_t count);
#define TOUCH(chart, ...)                        \
    touch(chart, (struct finger[]){__VA_ARGS__}, \
          sizeof((struct finger[]){__VA_ARGS__}) / sizeof(struct finger))

#endif
