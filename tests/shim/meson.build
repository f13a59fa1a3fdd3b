subdir('programs')
subdir('sources/libgc_leaks')
subdir('sources/ruby')

test_groups += {
  'folder': 'shim',
  'files': [
    'guest_test.c',
    'limits/memory_limits_test.c',
    'log/processes_test.c',
    'log/short_pauses_test.c',
    'log/totals_test.c',
    'outputs/faults_test.c',
    'outputs/outputs_test.c',
    'outputs/yielding_test.c',
    'settings/sources_test.c',
    'sources/libgc_builds_test.c',
    'sources/libgc_causes_test.c',
    'sources/libgc_test.c',
    'sources/mcheap_leaks_test.c',
    'sources/mcheap_test.c',
    'sources/python/collections_test.c',
    'sources/python/host_test.c',
    'sources/reporter_test.c',
    'sources/wrap_test.c',
  ],
  'build': {
    'c_args': '-DLIBGC_PATH="@0@/libgc.so.1"'.format(libgc_dep.get_variable('libdir')),
    'dependencies': [support_dep, memory_limits_dep],
  },
  'depends': [shim_lib, hosts, example_programs],
}

# These call parts of the shim directly, and are linked with those parts.
parts = {
  'host/zone_test.c': [
    'host/zone.c', 'host/calendar.c', 'host/descriptor.c', 'host/guard.c', 'base/memory.c',
  ],
  'format/xml_test.c': ['format/xml.c'],
  'records/census_test.c': ['records/census.c', 'records/table.c', 'base/memory.c', 'base/text.c'],
  'records/chain_test.c': ['records/chain.c', 'records/pause.c', 'base/memory.c', 'base/text.c'],
  'records/sums_test.c': ['records/sums.c', 'records/pause.c'],
  'settings/signature_test.c': ['settings/signature.c'],
}
foreach file, part : parts
  test_groups += {
    'folder': 'shim',
    'files': [file],
    'build': {
      'objects': linked_shim.extract_objects(part),
      'include_directories': shim_include,
      'dependencies': support_dep,
    },
  }
endforeach

test_groups += {
  'folder': 'shim',
  'files': ['sources/libgc_live_test.c'],
  'build': {
    'sources': files('../../shim/sources/libgc/live.c'),
    'include_directories': shim_include,
    'dependencies': criterion_dep,
  },
}

# Compiled apart, because the shim has this part only on an older glibc.
test_groups += {
  'folder': 'shim',
  'files': ['hooking/image_table_test.c'],
  'build': {
    'sources': files('../../shim/hooking/image_table.c'),
    'objects': linked_shim.extract_objects('hooking/image.c', 'base/memory.c'),
    'include_directories': shim_include,
    'dependencies': [support_dep, dl_dep],
  },
  'depends': callee,
}

# ThreadSanitizer cannot follow libgc, which stops threads with signals.
test(
  'shim-log-race', find_program('log/race_test.sh'),
  args: [
    (sanitized ? asan_runtime + ':' : '') + shim_path, files('../../docs/gctap.xsd'),
    source_hosts['mcheap'], source_hosts['reporter'], source_hosts['wrap'],
  ],
  suite: ['race', 'shim', 'shim/log'], depends: shim_lib, timeout: 300,
)
