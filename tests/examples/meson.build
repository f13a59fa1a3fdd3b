examples_tests = {'workloads': [], 'lisp': [], 'marksweep': [], 'pool': []}
examples_depends = example_programs + [shim_lib]
if is_variable('bench_programs') and is_variable('gctap_exe') and libgc_dep.found()
  examples_tests += {'bench': bench_statistics}
  examples_depends += bench_programs + [gctap_exe]
endif

foreach name, sources : examples_tests
  test(
    name,
    executable(
      'test-' + name, name + '_test.c', sources,
      c_args: '-DHAVE_LIBGC=@0@'.format(libgc_dep.found().to_int()),
      include_directories: '../../examples/bench',
      dependencies: [support_dep, jansson_dep, marksweep_dep, pool_dep],
    ),
    kwargs: criterion_test,
    suite: 'examples',
    depends: examples_depends,
  )
endforeach
