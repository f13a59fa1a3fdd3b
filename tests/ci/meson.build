test_groups += {'folder': 'ci', 'files': ['layers_test.c'], 'build': {'dependencies': support_dep}}
