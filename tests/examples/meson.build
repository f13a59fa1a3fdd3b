test_groups += {
  'folder': 'examples',
  'files': [
    'lisp_test.c',
    'marksweep_test.c',
    'pool_test.c',
    'workloads_test.c',
  ],
  'build': {
    'c_args': '-DHAVE_LIBGC=@0@'.format(libgc_dep.found().to_int()),
    'dependencies': [support_dep, marksweep_dep, pool_dep],
  },
  'depends': [shim_lib, example_programs],
}

if is_variable('bench_programs') and is_variable('gctap_exe') and libgc_dep.found()
  test_groups += {
    'folder': 'examples',
    'files': ['bench_test.c', 'statistics_test.c'],
    'build': {
      'sources': bench_statistics,
      'include_directories': include_directories('../../examples/bench'),
      'dependencies': [support_dep, m_dep],
    },
    'depends': [shim_lib, example_programs, bench_programs, gctap_exe],
  }
endif
