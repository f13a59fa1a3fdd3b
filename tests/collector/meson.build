subdir('programs')

fixture_lib = static_library(
  'fixture', 'fixture.c', dependencies: [support_dep, mcheap_dep.partial_dependency(includes: true)],
)
collector_test_build = {
  'link_with': fixture_lib,
  'dependencies': [support_dep, mcheap_dep, dl_dep, m_dep],
}

test_groups += {
  'folder': 'collector',
  'files': [
    'aging_test.c',
    'external_test.c',
    'holes_test.c',
    'inspect_test.c',
    'layouts_test.c',
    'limits_test.c',
    'model_test.c',
    'objects_test.c',
    'sample_test.c',
    'settings_test.c',
    'survival_test.c',
    'tables_test.c',
    'threads_test.c',
  ],
  'build': collector_test_build,
  'depends': mistakes,
}

# It stands in for the shim, so the collector must be able to find its symbols.
test_groups += {
  'folder': 'collector',
  'files': ['hooks_test.c'],
  'build': collector_test_build + {'export_dynamic': true},
}

test_groups += {
  'folder': 'collector',
  'files': ['cgroup_test.c'],
  'build': {
    'link_with': fixture_lib,
    'dependencies': [support_dep, mcheap_static_dep, cgroup_dep.partial_dependency(includes: true)],
    'link_args': '-Wl,--wrap=mc_cgroup_memory_limit',
  },
}

test(
  'collector-race',
  executable(
    'collector-race', 'race_test.c',
    include_directories: support_include,
    dependencies: mcheap_static_dep,
  ),
  suite: ['race', 'collector'],
  timeout: 600,
)
