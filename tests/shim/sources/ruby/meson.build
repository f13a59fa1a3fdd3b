ruby_hosts = [
  executable('ruby-embedder', 'programs/embedder.c', include_directories: '../../programs'),
]
foreach version : ['3.0', '3.4', '5.0']
  ruby_hosts += executable(
    'ruby-' + version, 'programs/stand_in.c',
    c_args: ['-DMAJOR=' + version.split('.')[0], '-DMINOR=' + version.split('.')[1]],
    export_dynamic: true, gnu_symbol_visibility: 'default',
  )
endforeach

test_groups += {
  'folder': 'shim',
  'files': [
    'sources/ruby/application_test.c',
    'sources/ruby/census_test.c',
    'sources/ruby/collections_test.c',
    'sources/ruby/host_test.c',
  ],
  'build': {'dependencies': support_dep},
  'depends': [shim_lib, source_hosts['mcheap'], ruby_hosts],
}
