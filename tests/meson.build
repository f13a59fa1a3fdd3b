criterion_dep = dependency('criterion', required: get_option('tests'), include_type: 'system')
if not (criterion_dep.found() and libxml_dep.found() and jansson_dep.found())
  subdir_done()
endif

# Without these options a leak or a signed overflow would still pass.
add_test_setup(
  'strict',
  is_default: true,
  env: {
    'ASAN_OPTIONS': 'abort_on_error=1',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
    'TSAN_OPTIONS': 'halt_on_error=1',
  },
)

# The tests of a source folder are FOLDER/TOPIC_test.c, and the programs that they run are in
# programs/. Each top folder adds groups to this list:
#   folder    its own name
#   files     its test files
#   build     how they are built: arguments of executable()
#   depends   what they run
# Criterion cannot start under ThreadSanitizer, so race tests are plain programs in suite 'race'.
test_groups = []

subdir('support')
subdir('ci')
subdir('collector')
subdir('examples')
if libgc_dep.found()
  subdir('shim')
endif
if is_variable('gctap_exe')
  subdir('cli')
  subdir('compatibility')
  subdir('fuzz')
endif

# cli/read/damage_test.c is the program cli-read-damage and the test of that name, in the suites
# cli and cli/read.
foreach group : test_groups
  foreach file : group['files']
    path = group['folder'] / file
    name = path.replace('_test.c', '').replace('/', '-')
    suites = [group['folder']]
    foreach folder : file.split('/')
      if not folder.endswith('.c')
        suites += suites[-1] / folder
      endif
    endforeach
    test(
      name, executable(name, path, kwargs: group['build']),
      args: ['--tap=-', '--quiet', '--jobs=2'], protocol: 'tap', timeout: 600,
      suite: suites, depends: group.get('depends', []),
    )
  endforeach
endforeach
