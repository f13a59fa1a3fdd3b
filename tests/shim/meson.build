subdir('hosts')

preload_dep = declare_dependency(
  link_with: static_library('preload', 'preload.c', dependencies: support_dep),
  dependencies: support_dep,
  compile_args: '-DLIBGC_PATH="@0@/libgc.so.1"'.format(libgc_dep.get_variable('libdir')),
)

foreach name : ['faults', 'guest', 'libgc', 'mcheap', 'outputs', 'processes', 'reporter', 'wrap']
  test(
    name, executable('test-' + name, 'test_' + name + '.c', dependencies: preload_dep),
    kwargs: criterion_test, suite: 'shim', depends: [shim_lib, hosts, example_programs],
  )
endforeach

# These two test parts of the shim directly.
parts = {
  'signature': ['sources/wrap/signature.c'],
  'zone': ['host/zone.c', 'host/calendar.c', 'host/descriptor.c', 'host/guard.c', 'host/memory.c'],
}
foreach name, part : parts
  suite = executable(
    'test-' + name, 'test_' + name + '.c',
    objects: shim_lib.extract_objects(part), include_directories: shim_include,
    dependencies: support_dep,
  )
  test(name, suite, kwargs: criterion_test, suite: 'shim')
endforeach

# ThreadSanitizer cannot follow libgc, which stops threads with signals.
test(
  'heaps-on-threads', find_program('race.sh'),
  args: [
    (sanitized ? asan_runtime + ':' : '') + shim_path, files('../../docs/gctap.xsd'),
    source_hosts['mcheap'], source_hosts['reporter'], source_hosts['wrap'],
  ],
  suite: 'race', depends: shim_lib, timeout: 300,
)
