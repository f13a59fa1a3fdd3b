/* Real applications give the same results with everything switched on as without gctap. */
#include "ruby.h"

SCRATCH_SUITE(ruby_application);

/* RDoc comes with Ruby. It documents a few files of Ruby's own library. */
static const char *rdoc(const char *const *environment, const char *folder) {
    return run_ok(environment,
                  LIST("ruby", "-W0", "-e",
                       "require 'rdoc/rdoc'; out = File.expand_path(ARGV[0])\n"
                       "Dir.chdir(RbConfig::CONFIG['rubylibdir'])\n"
                       "RDoc::RDoc.new.document(%W[-q -o #{out} pp.rb tempfile.rb fileutils.rb])\n"
                       "load '" HELPERS "'; GC.start; print_counts",
                       folder))
        .out;
}

Test(ruby_application, rdoc_writes_the_same_pages) {
    rdoc(LIST("SOURCE_DATE_EPOCH=1"), "plain");
    const char *counts =
        rdoc(ON_RUBY_WITH("SOURCE_DATE_EPOCH=1", "GCTAP_STACKS=1", "GCTAP_LEAKS=1", EVERY_PAUSE),
             "logged");
    cr_expect(file_exists("logged/FileUtils.html"));
    struct outcome difference =
        run(NULL, LIST("diff", "-r", "--no-dereference", "plain", "logged"));
    cr_expect_eq(difference.status, 0, "%.1000s", difference.out);

    xmlDoc *log = log_open("gc.xml");
    cr_expect(strncmp(counts, logged_counts(log), strlen(logged_counts(log))) == 0, "%.40s",
              counts);
    cr_expect_gt(log_count(log, "//frame[contains(@file, '/rdoc/')]"), 0);
    cr_expect_gt(log_count(log, "//table/row[starts-with(@name, 'RDoc::')]"), 0);
}
