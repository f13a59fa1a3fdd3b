cli_sources += files('candidates.c', 'rank.c', 'session.c', 'show.c', 'trial.c')
