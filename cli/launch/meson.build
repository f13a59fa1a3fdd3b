# The way from bindir to libdir, so that `gctap run` finds the shim in a tree that has been moved.
shim_folder = get_option('prefix') / get_option('libdir')
bin_parts = (get_option('prefix') / get_option('bindir')).strip('/').split('/')
lib_parts = shim_folder.strip('/').split('/')
up = ['.']
down = []
shared = 0
foreach part : bin_parts
  if up.length() == 1 and lib_parts.get(shared, '/') == part
    shared += 1
  else
    up += '..'
  endif
endforeach
foreach i : range(shared, lib_parts.length())
  down += lib_parts[i]
endforeach

shim_place = configuration_data()
shim_place.set_quoted('SHIM_FOLDER', shim_folder)
shim_place.set_quoted('SHIM_FOLDER_FROM_BINDIR', '/'.join(up + down))
configure_file(output: 'shim_place.h', configuration: shim_place)

cli_sources += files(
  'digest.c',
  'elf_file.c',
  'libgc_stats.c',
  'loader.c',
  'process.c',
  'program.c',
  'sanitizer.c',
  'shim_files.c',
  'silence.c',
  'tap.c',
  'unsupported.c',
)
