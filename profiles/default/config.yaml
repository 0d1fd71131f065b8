# Snakemake reads this file by itself, and lets it override any --profile.
# So it holds back wherever another profile or a cluster is asked for.
__use_yte__: true
__definitions__:
  - from snakemake.cli import get_argument_parser
__variables__:
  given: ?get_argument_parser().parse_known_args()[0]

rerun-incomplete: true
scheduler: greedy

?if not given.profile and given.executor in (None, "local", "touch", "dryrun"):
  cores: all

# A dry run is there to list the jobs and their reasons.
?if not (given.profile or given.dryrun or given.verbose):
  quiet: [rules, host]
