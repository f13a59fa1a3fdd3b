# Every program is declared here, so that all of them are built into one folder.
example_programs = []

subdir('wrap')
example_programs += executable('pool-demo', 'wrap/pool_demo.c', dependencies: pool_dep)
if lua_dep.found()
  example_programs += executable('lua-host', 'wrap/lua_host.c', dependencies: lua_dep)
endif
