project(
  'gctap', 'c',
  version: '0.2.0',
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
    # Whole numbers are named in enums, which is how C names them. Every one is exact in a double.
    '-Wno-enum-float-conversion',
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
libxml_dep = dependency('libxml-2.0', required: false, include_type: 'system')
zlib_dep = dependency('zlib', required: false)
jansson_dep = dependency('jansson', required: false)
libelf_dep = dependency('libelf', required: false)
libdw_dep = dependency('libdw', required: false)
# For its demangler. The library's plain name is only there once a C++ compiler is installed.
libstdcxx_dep = declare_dependency(link_args: '-l:libstdc++.so.6')

# All that is missing is named at once.
missing = []
has_glibc = cc.compiles('''
  #include <features.h>
  _Static_assert(__GLIBC__ * 1000 + __GLIBC_MINOR__ >= 2028, "");
''', name: 'glibc 2.28 or later')
if not has_glibc
  missing += 'glibc 2.28 or later'
endif
if host_machine.cpu_family() not in ['x86_64', 'aarch64']
  missing += 'an x86-64 or AArch64 machine'
endif
if not cc.has_header('sys/sdt.h')
  missing += 'sys/sdt.h, from systemtap-sdt-dev or systemtap-sdt-devel'
endif
has_cli = not get_option('cli').disabled()
foreach name, dep : {
  'libxml2': libxml_dep, 'zlib': zlib_dep, 'Jansson': jansson_dep, 'libelf': libelf_dep,
  'libdw': libdw_dep,
}
  has_cli = has_cli and dep.found()
  if get_option('cli').enabled() and not dep.found()
    missing += name + ', for the command, which -Dcli=disabled leaves out'
  endif
endforeach
subdir('shim/sources/wrap')
if missing.length() > 0
  error('the build needs:\n  ' + '\n  '.join(missing))
endif

subdir('shim')
if has_cli
  subdir('cli')
endif
subdir('examples')
subdir('tests')
