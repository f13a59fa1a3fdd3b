no_sanitizer = ['b_sanitize=none']

host_scenarios = static_library(
  'scenarios',
  'host.c', 'host_descriptors.c', 'host_process.c', 'host_signals.c', 'host_threads.c',
  dependencies: threads_dep,
)

source_dependencies = {'mcheap': mcheap_dep, 'libgc': libgc_dep, 'reporter': gctap_dep, 'wrap': []}

hosts = []
source_hosts = {}
foreach name, dependency : source_dependencies
  source = shared_library(
    'source-' + name, 'source_' + name + '.c', 'source_edges.c',
    dependencies: [dependency, threads_dep],
  )
  host = executable('host-' + name, link_whole: host_scenarios, link_with: source)
  hosts += host
  source_hosts += {name: host}
endforeach

callee = shared_library('callee', 'callee.c')
bindings = {
  'lazy': {'pie': true, 'link_args': '-Wl,-z,lazy'},
  'relro': {'pie': true, 'link_args': '-Wl,-z,relro,-z,now'},
  'no-plt': {'pie': true, 'c_args': '-fno-plt'},
  'no-pie': {'c_args': '-fno-pie', 'link_args': '-no-pie'},
}
foreach name, binding : bindings
  hosts += executable(
    'caller-' + name, 'caller.c',
    include_directories: support_include, link_with: callee, dependencies: threads_dep,
    kwargs: binding,
  )
endforeach

hosts += [
  executable('known-heap', 'known_heap.c', dependencies: [mcheap_dep, threads_dep]),
  executable(
    'known-heap-static', 'known_heap.c',
    dependencies: [mcheap_static_dep, threads_dep], c_args: '-fno-pie', link_args: '-no-pie',
  ),
  executable('mcheap-leak', 'mcheap_leak.c', dependencies: [mcheap_dep, threads_dep]),
  executable('mcheap-leak-static', 'mcheap_leak.c', dependencies: [mcheap_static_dep, threads_dep]),
  executable('reporting', 'reporting.c', include_directories: support_include,
             dependencies: [gctap_dep, threads_dep]),
  executable('generations', 'generations.c', dependencies: gctap_dep),
  # It finds its plug-ins through its own RUNPATH, which a sanitizer's dlopen would not.
  executable('loader', 'loader.c', build_rpath: '$ORIGIN', override_options: no_sanitizer),
  shared_module('faults', 'faults.c', override_options: no_sanitizer),
  # A privileged program ignores LD_PRELOAD, so this one is linked with the shim.
  executable(
    'host-linked', 'source_reporter.c',
    link_whole: host_scenarios, link_depends: shim_lib, dependencies: gctap_dep,
    link_args: ['-Wl,--no-as-needed', shim_path], build_rpath: meson.project_build_root() / 'shim',
  ),
]

if not get_option('b_sanitize').contains('thread')
  hosts += executable(
    'reporting-asan', 'reporting.c',
    include_directories: support_include, dependencies: gctap_dep,
    c_args: '-fsanitize=address', link_args: '-fsanitize=address',
  )
endif

libgc_archive = cc.find_library('gc', static: true)
libgc_headers = libgc_dep.partial_dependency(compile_args: true)
hosts += [
  executable('libgc-modes', 'libgc_modes.c', dependencies: [libgc_dep, threads_dep],
             export_dynamic: true),
  executable('libgc-causes', 'libgc_causes.c', dependencies: [libgc_dep, threads_dep]),
  executable('libgc-modes-static', 'libgc_modes.c',
             dependencies: [libgc_headers, libgc_archive, threads_dep]),
  executable('libgc-modes-exported', 'libgc_modes.c', export_dynamic: true,
             dependencies: [libgc_headers, libgc_archive, threads_dep]),
  executable('libgc-walker', 'libgc_walker.c', dependencies: [libgc_dep, threads_dep]),
  executable('libgc-walker-static', 'libgc_walker.c',
             dependencies: [libgc_headers, libgc_archive, threads_dep]),
  executable('libgc-latecomer', 'libgc_latecomer.c', dependencies: dl_dep),
  executable('lock-counter', 'lock_counter.c', dependencies: dl_dep, export_dynamic: true,
             override_options: no_sanitizer),
  shared_module('plugin', 'libgc_plugin.c', dependencies: libgc_dep),
]

subdir('python')
