# libffi is linked in and hidden: the shim brings only libc into its host, and a host with a libffi
# of its own keeps it. A shared one breaks that promise, so it is used only on request.
libffi_choice = get_option('libffi')
libffi_dep = dependency('libffi', required: false)

if libffi_choice in ['auto', 'static']
  libffi_archives = []
  foreach name : libffi_dep.found() ? ['ffi_pic', 'ffi'] : []
    folder = libffi_dep.get_variable('libdir', default_value: '/')
    archive = cc.find_library(name, static: true, dirs: folder, required: false)
    if libffi_archives.length() == 0 and archive.found() and cc.links(
      'void ffi_prep_closure_loc(void); void use(void) { ffi_prep_closure_loc(); }',
      args: ['-shared', '-fPIC', '-Wl,--exclude-libs,ALL,-z,text'], dependencies: archive,
      name: 'a library with lib@0@.a in it'.format(name),
    )
      libffi_archives += archive
    endif
  endforeach
  if libffi_archives.length() > 0
    libffi_choice = 'static'
    libffi_dep = declare_dependency(
      dependencies: [libffi_dep.partial_dependency(compile_args: true), libffi_archives],
    )
  elif libffi_choice == 'static'
    missing += 'a static libffi that is position-independent, for -Dlibffi=static'
  else
    libffi_choice = 'none'
  endif
elif libffi_choice == 'shared' and not libffi_dep.found()
  missing += 'libffi, for -Dlibffi=shared'
endif

wrap_files = files('attach.c', 'call.c')
if libffi_choice == 'none'
  wrap_files = files('absent.c')
  libffi_dep = []
endif

summary('GCTAP_WRAP', {
  'static': 'yes, with a static libffi',
  'shared': 'yes, with a shared libffi, which the shim loads into every host',
  'none': 'no; it needs a static libffi, or -Dlibffi=shared',
}[libffi_choice])
