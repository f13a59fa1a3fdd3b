mistakes = executable('mistakes', 'mistakes.c', dependencies: [mcheap_dep, dl_dep])
