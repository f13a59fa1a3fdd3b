cli_sources += files('candidates.c', 'rank.c', 'session.c', 'show.c', 'tail.c', 'tree.c', 'trial.c')
