# Programs that `gctap run` meets. Each is built one way, whatever sanitizer the rest has.
plain = {'override_options': ['b_sanitize=none']}
empty_program = 'int main(void) { return 0; }'
asan = ['-fsanitize=address']

fixtures = [executable('puppet', 'puppet.c', dependencies: gctap_dep, kwargs: plain)]
if cc.links(empty_program, args: '-static', name: 'a static program')
  fixtures += executable('puppet-static', 'puppet.c', dependencies: gctap_dep, link_args: '-static',
                         kwargs: plain)
endif
if cc.links(empty_program, args: asan, name: 'a sanitized program')
  fixtures += executable('puppet-asan', 'puppet.c', dependencies: gctap_dep, c_args: asan,
                         link_args: asan, kwargs: plain)
endif
static_libgc = cc.find_library('gc', static: true, required: false)
if libgc_dep.found() and static_libgc.found()
  fixtures += executable('libgc-shared', 'libgc_user.c', dependencies: libgc_dep, kwargs: plain)
  fixtures += executable('libgc-static', 'libgc_user.c', link_args: '-s', kwargs: plain,
                         dependencies: [static_libgc, threads_dep, dl_dep])
endif

foreach name : ['html', 'manual', 'ranking', 'run', 'tune']
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [support_dep, cli_dep]),
    kwargs: criterion_test,
    suite: 'launch',
    depends: [gctap_exe, shim_lib, fixtures, example_programs],
  )
endforeach
