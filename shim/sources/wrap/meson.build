# libffi is linked in and hidden: the shim brings only libc into its host, and a host with a libffi
# of its own keeps it. A shared one breaks that promise, so it is used only on request.
libffi_choice = get_option('libffi')
libffi_dep = dependency('libffi', required: false)

if libffi_choice in ['auto', 'static']
  libffi_archive = []
  foreach name : libffi_dep.found() ? ['libffi_pic.a', 'libffi.a'] : []
    # Named to the linker, because Meson's own search ignores the -L options of a cross file.
    archive = ['-L' + libffi_dep.get_variable('libdir', default_value: '.'), '-l:' + name]
    if libffi_archive.length() == 0 and cc.links(
      'void ffi_prep_closure_loc(void); void use(void) { ffi_prep_closure_loc(); }',
      args: ['-shared', '-fPIC', '-Wl,--exclude-libs,ALL,-z,text'],
      dependencies: declare_dependency(link_args: archive), name: 'a library with ' + name + ' in it',
    )
      libffi_archive = archive
    endif
  endforeach
  if libffi_archive.length() > 0
    libffi_choice = 'static'
    libffi_dep = declare_dependency(
      dependencies: libffi_dep.partial_dependency(compile_args: true), link_args: libffi_archive,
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
