# A shim built with AddressSanitizer needs that runtime loaded ahead of it.
asan_runtime = run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true).stdout().strip()
sanitized = get_option('b_sanitize').contains('address')
shim_path = meson.project_build_root() / 'shim/libgctap.so'

paths = configuration_data()
paths.set_quoted('SOURCE_DIR', meson.project_source_root())
paths.set_quoted('BUILD_DIR', meson.project_build_root())
paths.set_quoted('SHIM_PATH', shim_path)
paths.set_quoted('ASAN_RUNTIME', asan_runtime)
paths.set_quoted('PRELOAD_PREFIX', sanitized ? asan_runtime + ':' : '')
paths.set_quoted('PRELOAD', 'LD_PRELOAD=' + (sanitized ? asan_runtime + ':' : '') + shim_path)
paths.set10('SANITIZED', sanitized)
configure_file(output: 'paths.h', configuration: paths)

support_dependencies = [criterion_dep, libxml_dep, jansson_dep, threads_dep, m_dep]
support_sources = files(
  'command.c',
  'files.c',
  'invent.c',
  'preload.c',
  'process.c',
  'xml_log.c',
)
support_include = include_directories('.')
support_dep = declare_dependency(
  link_with: static_library('support', support_sources, dependencies: support_dependencies),
  include_directories: support_include,
  dependencies: support_dependencies,
)
