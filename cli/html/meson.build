cli_sources += files('html.c')
cli_sources += custom_target(
  input: 'page.html',
  output: 'page_template.h',
  depend_files: files('charts.js', 'page.css', 'page.js', 'plot.js', 'series.js'),
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)
