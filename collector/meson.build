mcheap_include = include_directories('include')

# Compiled into whatever uses it, so that libmcheap.a is whole.
cgroup_dep = declare_dependency(sources: files('cgroup/cgroup.c'), include_directories: 'cgroup')

mcheap_libs = both_libraries(
  'mcheap',
  'src/allocate.c', 'src/collect.c', 'src/compact.c', 'src/ephemerons.c', 'src/events.c',
  'src/external.c', 'src/finalizers.c', 'src/hashes.c', 'src/heap.c', 'src/inspect.c',
  'src/large.c', 'src/ledger.c', 'src/mark.c', 'src/memory.c', 'src/pins.c', 'src/policy.c',
  'src/remember.c', 'src/roots.c', 'src/sample.c', 'src/settings.c', 'src/small.c', 'src/stress.c',
  'src/table.c', 'src/tags.c', 'src/threads.c', 'src/traced.c', 'src/usage.c', 'src/verify.c',
  'src/weak.c',
  include_directories: mcheap_include,
  dependencies: [cgroup_dep, threads_dep, dl_dep],
  gnu_symbol_visibility: 'hidden',
  pic: true,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)

mcheap_dep = declare_dependency(
  link_with: mcheap_libs.get_shared_lib(),
  include_directories: mcheap_include,
)
mcheap_static_dep = declare_dependency(
  link_with: mcheap_libs.get_static_lib(),
  include_directories: mcheap_include,
  dependencies: [threads_dep, dl_dep],
)
meson.override_dependency('mcheap', mcheap_dep, static: false)
meson.override_dependency('mcheap', mcheap_static_dep, static: true)

install_headers('include/mcheap.h', 'include/mcheap_hooks.h')
pkgconfig.generate(mcheap_libs, description: 'A precise, generational, mark-compact heap')
install_man('mcheap.3')
