leak_hosts = []
linkages = {'planted': libgc_dep, 'planted-static': [libgc_headers, libgc_archive]}
foreach name, libgc : linkages
  leak_hosts += executable(
    name, 'programs/planted.c',
    include_directories: '../../programs', dependencies: [libgc, threads_dep],
    # A sanitizer would move local variables off the stack.
    override_options: no_sanitizer,
  )
endforeach

# The project itself has no C++ or Crystal. The tests of a missing compiler are skipped.
cxx = find_program('c++', required: false)
if cxx.found()
  leak_hosts += custom_target(
    input: 'programs/classes.cpp', output: 'classes',
    command: [cxx, '-O2', '-g', '@INPUT@', '-o', '@OUTPUT@', '-lgc'],
  )
endif
crystal = find_program('crystal', required: false)
if crystal.found()
  leak_hosts += custom_target(
    input: meson.project_source_root() / 'examples/leaks/shop.cr', output: 'shop-crystal',
    command: [crystal, 'build', '@INPUT@', '-o', '@OUTPUT@'],
    env: {'CRYSTAL_CACHE_DIR': meson.current_build_dir() / 'crystal-cache'},
  )
endif

test_groups += {
  'folder': 'shim',
  'files': [
    'sources/libgc_leaks/culprits_test.c',
    'sources/libgc_leaks/holders_test.c',
    'sources/libgc_leaks/host_test.c',
  ],
  'build': {'dependencies': support_dep},
  'depends': [shim_lib, source_hosts['libgc'], leak_hosts],
}
