cli_programs = [executable('pretender', 'pretender.c', dependencies: gctap_dep)]
foreach name : ['behaviours', 'mishaps', 'shaped']
  cli_programs += executable(name + '-mcheap', name + '.c', dependencies: [mcheap_dep, threads_dep])
  if libgc_dep.found()
    cli_programs += executable(
      name + '-libgc', name + '.c',
      c_args: '-DWITH_LIBGC', dependencies: [libgc_dep.as_system(), threads_dep],
    )
  endif
endforeach

# Programs that `gctap run` meets. Each is built one way, whatever sanitizer the rest has.
plain = {'override_options': ['b_sanitize=none']}
empty_program = 'int main(void) { return 0; }'
asan = ['-fsanitize=address']

cli_programs += executable('puppet', 'puppet.c', dependencies: gctap_dep, kwargs: plain)
cli_programs += executable('stepper', 'stepper.c', dependencies: gctap_dep, kwargs: plain)
if cc.links(empty_program, args: '-static', name: 'a static program')
  cli_programs += executable(
    'puppet-static', 'puppet.c', dependencies: gctap_dep, link_args: '-static',
    kwargs: plain,
  )
endif
if cc.links(empty_program, args: asan, name: 'a sanitized program')
  cli_programs += executable(
    'puppet-asan', 'puppet.c', 'asan_options.c', dependencies: gctap_dep, c_args: asan,
    link_args: asan, kwargs: plain,
  )
endif
musl_gcc = find_program('musl-gcc', required: false)
if musl_gcc.found()
  cli_programs += custom_target(
    input: 'parent.c', output: 'parent-musl', command: [musl_gcc, '@INPUT@', '-o', '@OUTPUT@'],
    build_by_default: true,
  )
endif
cli_programs += executable(
  'parent-own-glibc', 'parent.c', link_args: '-Wl,--dynamic-linker=own/ld.so', kwargs: plain,
)
static_libgc = cc.find_library('gc', static: true, required: false)
if libgc_dep.found() and static_libgc.found()
  cli_programs += executable('libgc-shared', 'libgc_user.c', dependencies: libgc_dep, kwargs: plain)
  cli_programs += executable(
    'libgc-static', 'libgc_user.c', link_args: '-s', kwargs: plain,
    dependencies: [static_libgc, threads_dep, dl_dep],
  )
  cli_programs += executable(
    'behaviours-static', 'behaviours.c', c_args: '-DWITH_LIBGC', link_args: ['-static', '-s'],
    dependencies: [static_libgc, threads_dep, dl_dep], kwargs: plain,
  )
endif
