project(
  'gctap', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')
threads_dep = dependency('threads')
dl_dep = cc.find_library('dl', required: not cc.has_function('dlsym'))
m_dep = cc.find_library('m')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGCTAP_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion', '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes',
    '-Wundef', '-Wvla', '-Wwrite-strings',
  ),
  language: 'c',
)

gctap_dep = declare_dependency(include_directories: 'shim/include', dependencies: dl_dep)
meson.override_dependency('gctap', gctap_dep)

subdir('collector')

# A parent project wants the collector or the header, and none of the tools' dependencies.
if meson.is_subproject()
  subdir_done()
endif

libgc_dep = dependency('bdw-gc', required: get_option('peers'))
libxml_dep = dependency('libxml-2.0', required: get_option('cli'), include_type: 'system')
zlib_dep = dependency('zlib', required: get_option('cli'))
jansson_dep = dependency('jansson', required: get_option('cli'))
libelf_dep = dependency('libelf', required: get_option('cli'))
libdw_dep = dependency('libdw', required: get_option('cli'))
# For its demangler. The library's plain name is only there once a C++ compiler is installed.
libstdcxx_dep = declare_dependency(link_args: '-l:libstdc++.so.6')

subdir('shim')
if (libxml_dep.found() and zlib_dep.found() and jansson_dep.found() and libelf_dep.found()
    and libdw_dep.found())
  subdir('cli')
endif
subdir('examples')
subdir('tests')
