collector_fixture = static_library('fixture', 'fixture.c', dependencies: [support_dep, mcheap_dep])
mistakes = executable('mistakes', 'mistakes.c', dependencies: [mcheap_dep, dl_dep])

foreach name : ['hooks', 'limits', 'model', 'objects', 'settings', 'threads']
  test(
    'collector-' + name,
    executable(
      name + '_test', name + '_test.c',
      link_with: collector_fixture,
      dependencies: [support_dep, mcheap_dep, dl_dep],
      export_dynamic: name == 'hooks',
    ),
    kwargs: criterion_test,
    suite: 'collector',
    depends: mistakes,
  )
endforeach

test(
  'collector-race',
  executable(
    'threads_race', 'threads_race.c',
    include_directories: '../support',
    dependencies: mcheap_static_dep,
  ),
  suite: ['race', 'collector'],
  timeout: 600,
)
