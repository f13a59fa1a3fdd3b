pool_dep = declare_dependency(link_with: shared_library('pool', 'pool.c'), include_directories: '.')
lua_dep = dependency('lua5.4', required: get_option('peers'), include_type: 'system')
