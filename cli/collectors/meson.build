# The table of collectors: a row is a name, whose NAME.c defines NAME_collector.
collectors = [
  'libgc',
  'mcheap',
  'python',
  'ruby',
  'j9',
  'wrap',
]

cli_sources += files('any.c', 'collectors.c', 'plan.c')
collector_rows = ''
foreach name : collectors
  cli_sources += files(name + '.c')
  collector_rows += 'COLLECTOR(@0@) '.format(name)
endforeach
configure_file(output: 'collector_rows.h', configuration: {'COLLECTORS': collector_rows})
