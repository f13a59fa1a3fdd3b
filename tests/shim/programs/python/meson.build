hosts += [
  executable('embedder', 'embedder.c'),
  executable('impostor', 'impostor.c', export_dynamic: true),
]
