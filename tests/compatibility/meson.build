subdir('programs')

test_groups += {
  'folder': 'compatibility',
  'files': [
    'format_2_test.c',
    'gcviewer_test.c',
    'logs_test.c',
    'programs_test.c',
  ],
  'build': {
    'c_args': libgc_dep.found() ? ['-DWITH_LIBGC'] : [],
    'dependencies': support_dep,
  },
  'depends': [gctap_exe, shim_lib, compatibility_programs, example_programs],
}
