cli_sources = files(
  'commands/options.c',
  'common/memory.c',
  'common/message.c',
  'common/text.c',
  'common/units.c',
  'model/log.c',
)

cli_dependencies = [libxml_dep, zlib_dep, jansson_dep, m_dep]

subdir('html')
subdir('run')
subdir('tune')

# Everything but main, so that tests can link it too.
cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: cli_dependencies),
  include_directories: '.',
  dependencies: cli_dependencies,
)

gctap_exe = executable('gctap', 'main.c', dependencies: cli_dep, install: true)
