behaviours = [executable('behaviours-mcheap', 'hosts/behaviours.c', dependencies: mcheap_dep)]
cli_test_args = []
if libgc_dep.found()
  behaviours += executable(
    'behaviours-libgc', 'hosts/behaviours.c',
    c_args: '-DWITH_LIBGC', dependencies: libgc_dep.as_system(),
  )
  cli_test_args += '-DWITH_LIBGC'
endif

command_test_dep = declare_dependency(
  link_with: static_library('command-test', 'command.c', 'invent.c', dependencies: [support_dep, cli_dep]),
  compile_args: cli_test_args,
  dependencies: [support_dep, cli_dep],
)

foreach name : ['reading', 'damage', 'report', 'findings', 'export', 'follow']
  test(
    name,
    executable(name + '-test', name + '_test.c', dependencies: command_test_dep),
    kwargs: criterion_test,
    suite: 'cli',
    depends: [gctap_exe, shim_lib, behaviours, example_programs],
  )
endforeach
