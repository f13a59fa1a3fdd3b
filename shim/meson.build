cc.has_header('sys/sdt.h', required: true)

# libffi and the unwinder are linked in and hidden: the shim brings only libc into its host, and a
# host with a libffi of its own keeps it.
libffi_archive = cc.find_library('ffi_pic', static: true, required: false)
libffi_dep = dependency('libffi', static: true)
if libffi_archive.found()
  libffi_dep = declare_dependency(
    dependencies: [libffi_dep.partial_dependency(compile_args: true), libffi_archive],
  )
endif

shim_include = include_directories('.')
shim_lib = shared_library(
  'gctap',
  'lifecycle.c', 'settings.c',
  'events/chain.c', 'events/delivery.c', 'events/heap.c', 'events/log.c', 'events/resolve.c',
  'format/document.c', 'format/notices.c', 'format/parts.c', 'format/pause.c', 'format/xml.c',
  'host/calendar.c', 'host/descriptor.c', 'host/guard.c', 'host/memory.c', 'host/message.c',
  'host/object.c', 'host/process.c', 'host/redirect.c', 'host/run.c', 'host/stack.c',
  'host/usage.c', 'host/zone.c',
  'outputs/claim.c', 'outputs/file.c', 'outputs/name.c', 'outputs/output.c', 'outputs/pipe.c',
  'outputs/stream.c', 'outputs/trace.c',
  'sources/sources.c', 'sources/mcheap.c', 'sources/reporter.c',
  'sources/libgc/attach.c', 'sources/libgc/events.c', 'sources/libgc/figures.c',
  'sources/wrap/attach.c', 'sources/wrap/call.c', 'sources/wrap/signature.c',
  include_directories: ['include', '../collector/include'],
  dependencies: [libffi_dep, threads_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: [
    '-static-libgcc', '-Wl,--exclude-libs,ALL', '-Wl,--wrap=_Unwind_Find_FDE',
    # Bound at once, the shim's own calls are never among those that it redirects.
    '-Wl,-z,now',
    '-Wl,-z,nodelete',
  ],
  install: true,
)

install_headers('include/gctap.h')
install_data('../docs/gctap.xsd', install_dir: get_option('datadir') / 'gctap')
pkgconfig.generate(
  name: 'gctap',
  description: 'The header through which any collector reports its pauses to gctap',
  variables: {'shim': '${prefix}' / get_option('libdir') / 'libgctap.so'},
)
