cli_sources += files('candidates.c', 'rank.c', 'show.c', 'trial.c', 'tune.c')
