# Targets for libFuzzer. Every build compiles them, and ./dev fuzz links and runs them.
fuzz_targets = {
  'libgc_stats': {'sources': files('reading.c'), 'dependencies': cli_dep},
  'stanzas': {'sources': files('reading.c'), 'dependencies': cli_dep},
  'symbol_table': {
    'sources': files('../../shim/hooking/symbol_table.c'),
    'include_directories': shim_include,
  },
  'zone': {
    'sources': files('../../shim/host/calendar.c', '../../shim/host/zone.c'),
    'include_directories': shim_include,
  },
}

has_libfuzzer = get_option('c_args').contains('-fsanitize=fuzzer-no-link')
foreach name, build : fuzz_targets
  build_target(
    name, name + '_fuzz.c', kwargs: build, c_args: '-UNDEBUG',
    target_type: has_libfuzzer ? 'executable' : 'static_library',
    link_args: has_libfuzzer ? '-fsanitize=fuzzer' : [],
  )
endforeach
