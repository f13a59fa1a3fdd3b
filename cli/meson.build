cli_sources = files(
  'analyse/census.c',
  'analyse/condition.c',
  'analyse/figures.c',
  'analyse/findings/evidence.c',
  'analyse/findings/findings.c',
  'analyse/findings/growth.c',
  'analyse/findings/habits.c',
  'analyse/findings/incidents.c',
  'analyse/findings/pressure.c',
  'analyse/findings/retention.c',
  'analyse/lengths.c',
  'analyse/liveness.c',
  'analyse/measure_breakdown.c',
  'analyse/measure_memory.c',
  'analyse/measure_pauses.c',
  'analyse/summary.c',
  'analyse/trend.c',
  'analyse/utilisation.c',
  'commands/compare.c',
  'commands/export.c',
  'commands/follow.c',
  'commands/inputs.c',
  'commands/options.c',
  'commands/report.c',
  'commands/run.c',
  'commands/tune.c',
  'common/memory.c',
  'common/message.c',
  'common/procfs.c',
  'common/text.c',
  'common/units.c',
  'export/folded.c',
  'export/formats.c',
  'export/omr.c',
  'export/openmetrics.c',
  'export/perfetto.c',
  'export/rows.c',
  'export/series.c',
  'export/words.c',
  'model/heap.c',
  'model/incident.c',
  'model/log.c',
  'model/pause.c',
  'model/stack.c',
  'model/totals.c',
  'read/foreign.c',
  'read/fragments.c',
  'read/join.c',
  'read/read.c',
  'read/readers.c',
  'read/settle.c',
  'read/stream.c',
  'read/verbosegc/classic.c',
  'read/verbosegc/current.c',
  'read/verbosegc/decode.c',
  'read/verbosegc/dialect.c',
  'read/verbosegc/events.c',
  'read/verbosegc/gctap.c',
  'read/verbosegc/j9_run.c',
  'read/verbosegc/j9_shared.c',
  'read/verbosegc/metronome.c',
  'read/verbosegc/reader.c',
  'read/verbosegc/split.c',
  'read/verbosegc/totals.c',
  'read/verbosegc/values.c',
  'read/verbosegc/xml.c',
  'read/watch.c',
  'render/comparison.c',
  'render/heap_text.c',
  'render/json.c',
  'render/text.c',
)

cli_dependencies = [libxml_dep, zlib_dep, jansson_dep, libelf_dep, memory_limits_dep, m_dep]

subdir('collectors')
subdir('html')
subdir('launch')
subdir('tune')

# Everything but main, so that tests can link it too.
cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: cli_dependencies),
  include_directories: '.',
  dependencies: cli_dependencies,
)

gctap_exe = executable('gctap', 'main.c', dependencies: cli_dep, install: true)

install_man('gctap.1')
install_data('gctap.bash', rename: 'gctap',
             install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('gctap.zsh', rename: '_gctap',
             install_dir: get_option('datadir') / 'zsh/site-functions')
