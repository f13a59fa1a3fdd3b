cli_sources += files('html.c', 'leaks.c', 'marks.c', 'overview.c', 'rows.c', 'script_json.c')
cli_sources += custom_target(
  input: 'page.html',
  output: 'page_template.h',
  depend_files: files(
    'address.js', 'axes.js', 'breakdown.js', 'charts.js', 'dom.js', 'flame.js', 'gestures.js',
    'leaks.js', 'lines.js', 'marks.js', 'overview.js', 'page.css', 'page.js', 'pause.js', 'plot.js',
    'range.js', 'rows.js', 'timelines.js', 'triggers.js', 'units.js',
  ),
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)
