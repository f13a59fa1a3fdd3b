old_headers = include_directories('../include-0.1')
scenario_header = include_directories('../../shim/programs')

compatibility_programs = [
  executable(
    'mcheap-user-0.1', 'mcheap_user.c',
    include_directories: [old_headers, scenario_header], link_with: mcheap_libs.get_shared_lib(),
  ),
  executable(
    'mcheap-user-today', 'mcheap_user.c',
    include_directories: scenario_header, dependencies: mcheap_static_dep,
  ),
  executable(
    'mcheap-stand-in', 'mcheap_stand_in.c',
    include_directories: [old_headers, scenario_header], dependencies: dl_dep,
  ),
  executable(
    'reporter-user-0.1', 'reporter_user.c',
    include_directories: old_headers, dependencies: dl_dep,
  ),
  executable('reporter-user-today', 'reporter_user.c', dependencies: gctap_dep),
  executable('sliced-reporter', 'sliced_reporter.c', dependencies: gctap_dep),
]
