# Programs are declared here, not in the subfolders, so that all are built into one folder.
example_programs = []

marksweep_dep = declare_dependency(
  link_with: static_library('marksweep', 'marksweep/marksweep.c', dependencies: gctap_dep),
  include_directories: 'marksweep',
)

allocators = {'mcheap': mcheap_dep, 'malloc': [], 'marksweep': marksweep_dep, 'arena': []}
if libgc_dep.found()
  allocators += {'libgc': libgc_dep.as_system()}
endif

# Each workload, and the allocators that cannot run it.
workloads = {
  'binary-trees': [],
  'gcbench': [],
  'two-threads': [],
  'fragmenter': ['arena'],
  'cache': ['arena'],
  'full-pause': ['arena', 'malloc'],
  'empty-pauses': ['arena', 'malloc'],
}

foreach workload, unsuited : workloads
  foreach allocator, dep : allocators
    if allocator not in unsuited
      example_programs += executable(
        workload + '-' + allocator, 'workloads' / workload.underscorify() + '.c',
        c_args: '-DALLOCATOR_HEADER="with_@0@.h"'.format(allocator),
        include_directories: 'allocators',
        dependencies: [dep, threads_dep],
      )
    endif
  endforeach
endforeach

example_programs += executable(
  'lisp',
  'lisp/builtins.c', 'lisp/eval.c', 'lisp/main.c', 'lisp/print.c', 'lisp/read.c', 'lisp/table.c',
  'lisp/value.c',
  dependencies: mcheap_dep,
)

example_programs += executable('shop-mcheap', 'leaks/shop.c', dependencies: mcheap_dep)
if libgc_dep.found()
  example_programs += executable(
    'shop-libgc', 'leaks/shop.c', c_args: '-DWITH_LIBGC', dependencies: libgc_dep.as_system(),
  )
endif

subdir('wrap')
example_programs += executable('pool-demo', 'wrap/pool_demo.c', dependencies: pool_dep)
if lua_dep.found()
  example_programs += executable('lua-host', 'wrap/lua_host.c', dependencies: lua_dep)
endif

if jansson_dep.found()
  subdir('bench')
endif
