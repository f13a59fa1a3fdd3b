fixture = static_library('fixture', 'fixture.c', dependencies: [support_dep, mcheap_dep])

foreach name : ['model']
  test(
    'collector-' + name,
    executable(name + '_test', name + '_test.c', link_with: fixture,
               dependencies: [support_dep, mcheap_dep]),
    kwargs: criterion_test,
    suite: 'collector',
  )
endforeach
