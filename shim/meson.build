finds_objects = cc.has_header_symbol('dlfcn.h', '_dl_find_object', args: '-D_GNU_SOURCE')
image_file = finds_objects ? 'hooking/image_loader.c' : 'hooking/image_table.c'

subdir('limits')
subdir('sources')

usher_lib = shared_library(
  'gctap-usher', 'usher.c',
  link_args: ['-nostdlib', '-Wl,--auxiliary=$ORIGIN/libgctap.so'],
  override_options: ['b_sanitize=none', 'b_coverage=false'],
  install: true,
)

shim_include = include_directories('.')
linked_shim = shared_library(
  'gctap-linked',
  'base/memory.c', 'base/text.c',
  'host/calendar.c', 'host/descriptor.c', 'host/guard.c', 'host/message.c', 'host/process.c',
  'host/place.c', 'host/run.c', 'host/usage.c', 'host/zone.c',
  'hooking/arrivals.c', 'hooking/image.c', image_file, 'hooking/executable.c',
  'hooking/symbol_table.c',
  'hooking/object.c', 'hooking/location.c', 'hooking/redirect.c', 'hooking/stack.c',
  'settings/settings.c', 'settings/signature.c',
  'records/census.c',
  'records/chain.c', 'records/pause.c', 'records/sums.c', 'records/table.c',
  'format/classic.c', 'format/document.c', 'format/elements.c', 'format/incidents.c',
  'format/numbering.c', 'format/pause.c', 'format/sums.c', 'format/table.c', 'format/xml.c',
  'records/lifetime.c', 'format/lifetime.c',
  'outputs/claim.c', 'outputs/file.c', 'outputs/name.c', 'outputs/output.c', 'outputs/pipe.c',
  'outputs/stream.c', 'outputs/trace.c',
  'log/delivery.c', 'log/heap.c', 'log/log.c', 'log/start.c', 'log/summing.c',
  'log/departure.c',
  'leaks/chance.c', 'leaks/holders.c', 'leaks/paths.c', 'leaks/sampler.c',
  'leaks/samples.c', 'leaks/schedule.c', 'leaks/threads.c', 'leaks/types.c',
  source_files,
  'lifecycle.c',
  c_args: source_list,
  include_directories: ['include', '../collector/include'],
  dependencies: [libffi_dep, memory_limits_dep, threads_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: [
    # The unwinder is linked in and hidden, so that the shim brings only libc into its host.
    '-static-libgcc', '-Wl,--exclude-libs,ALL', '-Wl,--wrap=_Unwind_Find_FDE',
    # Bound at once, the shim's own calls are never among those that it redirects.
    '-Wl,-z,now',
    '-Wl,-z,nodelete', '-Wl,-soname,libgctap.so',
    # Where packed relocations are the default, they need a loader of glibc 2.36.
    cc.get_supported_link_arguments('-Wl,-z,nopack-relative-relocs'),
  ],
)
shim_lib = custom_target(
  'gctap-shim',
  input: linked_shim,
  output: 'libgctap.so',
  command: [find_program('weaken_imports.py'), '@INPUT@', '@OUTPUT@'],
  depends: usher_lib, # whoever builds the shim for `gctap run` needs both
  install: true,
  install_dir: get_option('libdir'),
  install_tag: 'runtime',
)

install_headers('include/gctap.h')
install_data('../docs/gctap.xsd', install_dir: get_option('datadir') / 'gctap')
pkgconfig.generate(
  name: 'gctap',
  description: 'The header through which any collector reports its pauses to gctap',
  libraries: dl_dep, # the header calls dlsym, which is not in libc before glibc 2.34
  variables: {'shim': '${prefix}' / get_option('libdir') / 'libgctap.so'},
)
