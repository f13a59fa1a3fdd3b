criterion_dep = dependency('criterion', required: get_option('tests'), include_type: 'system')
if not (criterion_dep.found() and libxml_dep.found())
  subdir_done()
endif

# Without these options a leak or a signed overflow would still pass.
add_test_setup(
  'strict',
  is_default: true,
  env: {
    'ASAN_OPTIONS': 'abort_on_error=1',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'TSAN_OPTIONS': 'halt_on_error=1',
  },
)

# Criterion cannot start under ThreadSanitizer, so race tests are plain programs in suite 'race'.
criterion_test = {'protocol': 'tap', 'args': ['--tap=-', '--quiet', '--jobs=2'], 'timeout': 600}

subdir('support')
subdir('collector')
subdir('examples')
if libgc_dep.found()
  subdir('shim')
endif
if is_variable('gctap_exe')
  subdir('cli')
  subdir('launch')
endif
