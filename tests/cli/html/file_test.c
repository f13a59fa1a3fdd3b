/* The page as a file. */
#include "command.h"

TestSuite(html_file, .init = launching_enter, .fini = scratch_leave);

Test(html_file, never_replaces_a_log_and_reports_a_failed_write) {
    shell_foreign("$GCTAP run --log gc.xml $PUPPET heap toy pauses 1; gzip -k gc.xml");
    const char *log = read_file("gc.xml");
    EXPECT_IN(shell_foreign("$GCTAP report --html gc.xml gc.xml.gz").err, "gc.xml is a log");
    EXPECT_IN(shell_foreign("$GCTAP report --html gc.xml.gz gc.xml").err, "gc.xml.gz is a log");
    cr_assert_str_eq(read_file("gc.xml"), log);
    cr_assert(shell_foreign("$GCTAP report --html /dev/full gc.xml").status == 2);
    cr_assert(shell_foreign("$GCTAP report --html no/page.html gc.xml").status == 2);
    cr_assert(shell_foreign("set -e; $GCTAP report --html page.html gc.xml;"
                            "$GCTAP report --html page.html gc.xml;"
                            "$GCTAP report --html - gc.xml | cmp - page.html")
                  .status == 0);
}
