/* The log against what Ruby itself counts. */
#include "ruby.h"

SCRATCH_SUITE(ruby);

static xmlDoc *expect_rubys_counts(const char *const *environment, const char *script) {
    struct outcome outcome = run_ok(environment, RUBY(script));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(logged_counts(log), outcome.out, "%s: %s, not %s", script, logged_counts(log),
                     outcome.out);
    cr_expect_eq(stanzas_lost(log), 0);
    cr_expect_str_empty(outcome.err);
    return log;
}

Test(ruby, minor_and_major_collections_equal_rubys_counts) {
    for (const char *const *limit = LIST(EVERY_PAUSE, "GCTAP_MIN_PAUSE=", NO_WHOLE_PAUSE); *limit;
         limit++) {
        xmlDoc *log =
            expect_rubys_counts(ON_RUBY_WITH(*limit), "churn; sweep_lazily; print_counts");
        cr_expect_gt(pauses_where(log, "@collections='full'"), 0);
        cr_expect_gt(pauses_where(log, "@collections='partial' and @reason='newobj'"), 0);
        cr_expect_gt(pauses_where(log, "@collections='slice' and phase/@name='sweep'"), 0);
    }
}

Test(ruby, they_do_with_threads_fibers_and_the_programs_own_tracing) {
    const char *const *scripts = LIST(
        "4.times.map { Thread.new { 20.times { churn(5); Thread.pass } } }.each(&:join)",
        "Fiber.new { churn }.resume", "TracePoint.new(:line, :c_call) {}.enable { churn(50) }",
        "set_trace_func(proc {}); churn(20); set_trace_func(nil); churn(50)",
        "require 'objspace'; ObjectSpace.trace_object_allocations { churn(50) }; churn(50)",
        "GC::Profiler.enable; churn", "GC.stress = true; Array.new(20) { [] }; GC.stress = false");
    for (; *scripts; scripts++)
        expect_rubys_counts(ON_RUBY_WITH("GCTAP_STACKS=1", "GCTAP_LEAKS=1"),
                            text("%s; print_counts", *scripts));
}

Test(ruby, a_collection_that_is_still_marking_at_the_end_is_counted) {
    for (const char *const *end = LIST("", "exit! 0"); *end; end++) {
        const char *script = text("begin_marking { print_counts([-1, 0]); GC.enable }; %s", *end);
        cr_expect_eq(log_number(expect_rubys_counts(ON_RUBY, script), "//finished/@unfinished"), 1);
    }
}

Test(ruby, a_major_collection_in_slices_is_one_full_collection) {
    xmlDoc *log = expect_rubys_counts(ON_RUBY_WITH(EVERY_PAUSE), "begin_marking; print_counts");
    cr_expect_eq(pauses_where(log, "@cause='explicit' and @collections='slice'"), 1);
    cr_expect_eq(explicit_collections(log), 2, "with the one that frees slots first");
    cr_expect_eq(log_count(log, "//*[pause/@collections='slice']/objects"), 0);
}

Test(ruby, a_heap_that_only_grows_has_no_pause) {
    run_ok(ON_RUBY_WITH(EVERY_PAUSE), RUBY("GC.start; GC.disable; Array.new(200_000) { [] }"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//sys/following-sibling::af"), 0);
}

Test(ruby, slots_are_rubys_and_no_bytes_are_invented) {
    const char *said =
        run_ok(ON_RUBY_WITH(EVERY_PAUSE),
               RUBY("kept = Array.new(50_000) { [] }; churn(40); GC.start; GC.disable\n"
                    "puts GC.stat.values_at(:heap_marked_slots, :total_freed_objects, "
                    ":total_allocated_objects)"))
            .out;
    char *rest = NULL;
    double marked = strtod(said, &rest), freed = strtod(rest, &rest), all = strtod(rest, NULL);
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_number(log, "//sys/objects/@after"), marked);
    cr_expect_gt(marked, 50000);
    cr_expect_float_eq(log_number(log, "sum(//objects/@freed)"), freed, freed / 20);
    cr_expect_float_eq(log_number(log, "sum(//allocated/@objects)"), all, all / 50);
    cr_expect_eq(log_count(log, "//objects[@before - @after != @freed]"), 0);
    cr_expect_eq(log_count(log, "//tenured | //@bytes"), 0);
    cr_expect_gt(log_number(log, "//finished/usage/@residentbytes"), 0);
}

/* GC.config is new in 3.4. Before that, this is an ordinary run. */
Test(ruby, survivors_are_never_too_few_while_major_collections_are_forbidden) {
    run_ok(ON_RUBY_WITH(EVERY_PAUSE),
           RUBY("GC.config(rgengc_allow_full_mark: false) if GC.respond_to?(:config)\n"
                "kept = Array.new(300_000) { [] }; GC.start(full_mark: false); churn(900)"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_gt(log_count(log, "//sys/following-sibling::af/objects"), 0);
    cr_expect_eq(log_count(log, "//sys/following-sibling::af/objects[@after < 300000]"), 0);
    cr_expect_leq(log_number(log, "sum(//objects/@freed)"),
                  log_number(log, "sum(//allocated/@objects)") - 300000);
}

Test(ruby, collection_that_is_left_off_is_logged) {
    run_ok(ON_RUBY, RUBY("at_exit { GC.disable }"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//setting-changed[@name='GC.disable']"), 1);
    run_ok(ON_RUBY, RUBY("GC.disable; GC.enable"));
    cr_expect_eq(log_count(log_open("gc.xml"), "//setting-changed"), 0);
}

/* GC.total_time is CPU time, which a busy machine can only make the smaller. */
Test(ruby, pauses_hold_the_time_that_ruby_counts_and_never_overlap) {
    const char *said =
        run_ok(ON_RUBY_WITH(EVERY_PAUSE), RUBY("churn; GC.disable; p GC.total_time")).out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_geq(log_number(log, "sum(//pause/@ns)"), strtod(said, NULL) * 0.8);
    cr_expect_eq(log_count(log, "//pause[@ns != sum(phase/@ns)]"), 0);
    cr_expect_eq(log_count(log, "//af[pause/@startns + pause/@ns > "
                                "following-sibling::af[1]/pause/@startns]"),
                 0);
}

Test(ruby, each_collection_has_rubys_reason) {
    run_ok(ON_RUBY_WITH(EVERY_PAUSE),
           RUBY("GC.start; GC.start(full_mark: false)\n"
                "kept = Array.new(20); 600.times { |i| kept[i % 20] = 'x' * 500_000 }"));
    xmlDoc *log = log_open("gc.xml");
    cr_expect_eq(log_count(log, "//sys/pause[@reason='method'][@collections='full']"), 1);
    cr_expect_eq(log_count(log, "//sys/pause[@reason='method'][@collections='partial']"), 1);
    cr_expect_gt(pauses_where(log, "@reason='malloc' and @collections='partial'"), 0);
    cr_expect_gt(pauses_where(log, "@reason='oldmalloc' and @collections='full'"), 0);
    cr_expect_eq(pauses_where(log, "@collections!='slice' and not(@reason)"), 0);
}

Test(ruby, compaction_has_the_objects_that_moved) {
    const char *const *command =
        RUBY("kept = Array.new(40_000) { [] }.select.with_index { |_, i| i % 4 == 0 }\n"
             "GC.compact; GC.auto_compact = true; churn; GC.start; GC.disable\n"
             "puts GC.stat.values_at(:compact_count, :total_moved_objects).join(' ')");
    const char *said = run_ok(ON_RUBY_WITH(EVERY_PAUSE, "GCTAP_STACKS=1"), command).out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(said, text("%ld %.0f\n", log_count(log, "//phase[@name='compact']"),
                                log_number(log, "sum(//compaction/@movecount)")));
    cr_expect_gt(log_number(log, "//sys//compaction/@movecount"), 0);

    said = run_ok(ON_RUBY_WITH(NO_WHOLE_PAUSE, "GCTAP_LEAKS=1"), command).out;
    log = log_open("gc.xml");
    cr_expect_str_eq(said, text("%.0f %.0f\n", log_number(log, "sum(//moved/@pauses)"),
                                log_number(log, "sum(//moved/@objects)")));
}

Test(ruby, what_ractors_hide_is_counted_as_lost) {
    for (const char *const *end = LIST("exit", "exit! 0"); *end; end++) {
        const char *script = text("2.times { r = Ractor.new { churn(100) }\n"
                                  "r.respond_to?(:value) ? r.value : r.take; r = nil\n"
                                  "GC.start; churn(100) }\n"
                                  "GC.disable; $stdout.syswrite(GC.count); %s",
                                  *end);
        const char *said = run_ok(ON_RUBY_WITH("GCTAP_STACKS=1"), RUBY(script)).out;
        xmlDoc *log = log_open("gc.xml");
        long seen = pauses_where(log, "@collections!='slice'") +
                    (long)log_number(log, "sum(//earlier/@* | //finished/@unfinished)");
        cr_expect_eq(seen + stanzas_lost(log), strtol(said, NULL, 10));
        cr_expect_eq(stanzas_lost(log) > 0, *log_text(log, "//collector/@version") == '3');
    }
}

Test(ruby, the_heap_has_rubys_version_and_variables) {
    const char *said =
        run_ok(ON_RUBY_WITH("RUBY_GC_MALLOC_LIMIT=33554432", "RUBY_GC_HEAP_GROWTH_FACTOR=1.25"),
               RUBY("$0 = 'x' * 4000; print RUBY_VERSION; churn(50)"))
            .out;
    xmlDoc *log = log_open("gc.xml");
    cr_expect_str_eq(log_text(log, "//collector[@name='ruby']/@version"), said);
    cr_expect_eq(log_number(log, "//setting[@name='RUBY_GC_MALLOC_LIMIT']/@value"), 33554432);
    cr_expect_eq(log_number(log, "//setting[@name='RUBY_GC_HEAP_GROWTH_FACTOR']/@value"), 1.25);
    cr_expect_eq(log_number(log, "//short-pauses/@belowns"), 1e6);
}

Test(ruby, stacks_are_those_of_rubys_backtraces) {
    write_file("shop <&>.rb", "def tidy\n"
                              "  [1].each_slice(1) { GC.start }\n"
                              "end\n"
                              "def deep(n) = n == 0 ? GC.start : deep(n - 1)\n"
                              "tidy\n"
                              "deep(500)\n");
    const char *const *command = LIST(RUBY_COMMAND, "shop <&>.rb");
    run_ok(ON_RUBY_WITH(EVERY_PAUSE, "GCTAP_STACKS=1"), command);
    xmlDoc *log = log_open("gc.xml");
    for (const char *const *frame = LIST("[@symbol='tidy'][@line=2]", "[last()][@line=5]",
                                         "[@symbol='each_slice'][@line=2]");
         *frame; frame++)
        cr_expect_gt(log_count(log, "//sys[1]/stack/frame%s[@file='shop <&>.rb']", *frame), 0, "%s",
                     *frame);
    cr_expect_eq(log_count(log, "//sys[2]/stack/frame"), 64);
    cr_expect_eq(log_count(log, "//frame[@object]"), 0);

    run_ok(ON_RUBY_WITH(EVERY_PAUSE), command);
    cr_expect_eq(log_count(log_open("gc.xml"), "//stack"), 0);
}

Test(ruby, a_bare_preload_logs_it_only_on_request) {
    for (const char *const *off = LIST("GCTAP_SOURCES=", "GCTAP_SOURCES=libgc", "GCTAP_LOG="); *off;
         off++) {
        cr_expect_str_empty(run_ok(ON_RUBY_WITH(*off), RUBY("GC.start")).err);
        cr_expect_eq(file_count("*"), 0);
    }
    run_ok(ON_RUBY_WITH("GCTAP_SOURCES=all"), RUBY("GC.start"));
    cr_expect_eq(explicit_collections(log_open("gc.xml")), 1);
}

Test(ruby, one_that_is_not_recognised_is_left_alone_with_one_line) {
    const char *const cases[][2] = {{"3.0", "knows CRuby 3.1"},
                                    {"5.0", "knows CRuby 3.1"},
                                    {"3.4", "does not export ruby_setup"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct outcome outcome =
            run_ok(ON_RUBY, LIST(text("%s%s", RUBY_HOST("ruby-"), cases[i][0])));
        cr_expect_str_eq(outcome.out, "started\n");
        EXPECT_IN(outcome.err, text("Ruby %s.9 is not logged", cases[i][0]));
        EXPECT_IN(outcome.err, cases[i][1]);
        cr_expect_eq(count_of(outcome.err, "\n"), 1);
        cr_expect_eq(file_count("*"), 0);
    }
}

Test(ruby, an_embedded_one_is_logged_however_it_is_started) {
    const char *library = run_ok(NULL, RUBY("print ruby_library")).out;
    const char *symbol = strstr(run_ok(NULL, LIST("nm", "-DP", library)).out, "\nruby_init T ");
    const char *offset = text("%lx", strtoul(symbol + strlen("\nruby_init T "), NULL, 16));
    /* The embedder collects once more. */
    write_file("script.rb", "load '" HELPERS "'\n"
                            "churn(50); GC.start; print_counts([-1, 0]); GC.enable");
    for (const char *const *starter = LIST("ruby_init", "ruby_setup", offset); *starter;
         starter++) {
        const char *said = run_ok(ON_RUBY_WITH(EVERY_PAUSE),
                                  LIST(RUBY_HOST("ruby-embedder"), library, *starter, "script.rb"))
                               .out;
        xmlDoc *log = log_open("gc.xml");
        cr_expect_str_eq(logged_counts(log), said, "%s", *starter);
        cr_expect_eq(log_count(log, "//sys/pause[@collections='full']"), 2);
        cr_expect_eq(log_count(log, "//finished"), 1);
    }
}
