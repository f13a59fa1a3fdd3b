subdir('programs')

test_groups += {
  'folder': 'cli',
  'files': [
    'analyse/census_test.c',
    'analyse/findings_test.c',
    'analyse/summary_test.c',
    'analyse/sums_test.c',
    'collectors/collectors_test.c',
    'collectors/ruby_test.c',
    'commands/follow_test.c',
    'commands/gates_test.c',
    'commands/report_test.c',
    'export/export_test.c',
    'export/openmetrics_test.c',
    'html/html_test.c',
    'launch/run_test.c',
    'launch/unsupported_test.c',
    'manual_test.c',
    'naming/naming_test.c',
    'read/damage_test.c',
    'read/format_2_test.c',
    'read/j9_test.c',
    'read/reading_test.c',
    'tune/ranking_test.c',
    'tune/tune_test.c',
  ],
  'build': {
    'c_args': libgc_dep.found() ? ['-DWITH_LIBGC'] : [],
    'dependencies': [support_dep, cli_dep],
  },
  'depends': [gctap_exe, shim_lib, cli_programs, example_programs],
}
