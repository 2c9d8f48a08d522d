rules:
  unpinned-uses:
    # The examples name versions, so that they read easily. This project's own workflows pin commits.
    ignore: [evals.yml, every-commit.yml, forks.yml, minimal.yml, schedule.yml]
