# The table of sources: a row is a source's name and its files.
sources = {
  'mcheap': files('mcheap/events.c', 'mcheap/hunt.c', 'mcheap/roots.c'),
  'reporter': files('reporter.c'),
  'libgc': files(
    'libgc/attach.c', 'libgc/cause.c', 'libgc/entry_points.c', 'libgc/events.c', 'libgc/figures.c',
    'libgc/limit.c', 'libgc/live.c', 'libgc/requests.c', 'libgc/symbols.c', 'libgc/warnings.c',
    'libgc/leaks/classes.c', 'libgc/leaks/guile.c', 'libgc/leaks/hooks.c', 'libgc/leaks/hunt.c',
    'libgc/leaks/roots.c', 'libgc/leaks/sampling.c', 'libgc/leaks/survey.c',
    'libgc/leaks/unclaimed.c',
  ),
  'ruby': files('ruby/api.c', 'ruby/attach.c', 'ruby/census.c', 'ruby/events.c', 'ruby/stack.c'),
  'wrap': wrap_files,
  'python': files(
    'python/api.c', 'python/attach.c', 'python/classes.c', 'python/collections.c',
    'python/controls.c', 'python/frames.c', 'python/interpreter.c',
  ),
}

source_files = files('sources.c')
source_list = '-DSOURCES='
foreach name, its_files : sources
  source_files += its_files
  source_list += 'SOURCE(@0@)'.format(name)
endforeach
