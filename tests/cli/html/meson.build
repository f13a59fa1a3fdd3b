browser_dependencies = [support_dep, cli_dep]

test_groups += {
  'folder': 'cli',
  'files': ['html/content_test.c', 'html/file_test.c', 'html/input_test.c'],
  'build': {
    'dependencies': browser_dependencies,
    'link_with': static_library('browser', 'browser.c', 'pages.c',
                                dependencies: browser_dependencies),
  },
  'depends': [gctap_exe, shim_lib, cli_programs, example_programs],
}
