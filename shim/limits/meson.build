# The shim logs these limits, and the command keeps the programs that it starts within them.
memory_limits_dep = declare_dependency(
  link_with: static_library(
    'memory-limits', 'memory_limits.c', dependencies: cgroup_dep, gnu_symbol_visibility: 'hidden',
  ),
  include_directories: '.',
)
