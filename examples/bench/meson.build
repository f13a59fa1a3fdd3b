bench_statistics = files('statistics.c')

bench_programs = [
  executable(
    'bench',
    'agreement.c',
    'command.c',
    'contest.c',
    'main.c',
    'markdown.c',
    'plan.c',
    'results.c',
    'suite_allocators.c',
    'suite_leaks.c',
    'suite_libgc.c',
    'suite_pauses.c',
    'suite_reader.c',
    'suite_runtimes.c',
    'suite_scaling.c',
    'suite_shim.c',
    bench_statistics,
    c_args: [
      '-DBUILD_DIR="@0@"'.format(meson.project_build_root()),
      '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
    ],
    include_directories: '../workloads',
    dependencies: [jansson_dep, m_dep],
  ),
  executable('bare-write', 'bare_write.c', include_directories: '../workloads'),
]

foreach probe : ['nursery-pause', 'large-holes']
  bench_programs += executable(
    probe, probe.underscorify() + '.c', bench_statistics,
    c_args: '-DALLOCATOR_HEADER="with_mcheap.h"',
    include_directories: ['../allocators', '../workloads'],
    dependencies: [mcheap_dep, m_dep],
  )
endforeach

bench_programs += executable('many-symbols', 'many_symbols.c')
if libgc_dep.found()
  bench_programs += [
    executable('libgc-keeper', 'libgc_keeper.c', dependencies: libgc_dep.as_system()),
    shared_module('witness', 'libgc_witness.c', dependencies: libgc_dep.as_system()),
  ]
endif
