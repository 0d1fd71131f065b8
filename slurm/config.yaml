# snakemake --profile slurm
executor: slurm
jobs: 200 # in the queue at once
cores: 16 # the most that one job asks for: no more than a node has
retries: 2 # each with twice the memory and time
keep-going: true
latency-wait: 60

# Jobs that hold connectomes size themselves by the cohort, in rules/functions/resources.smk.
default-resources:
  # slurm_account: my_account
  # slurm_partition: my_partition
  mem_mb: (2000 + 4 * min(input.size_mb, 4000)) * 2 ** (attempt - 1)
  runtime: (15 + input.size_mb / 500) * 2 ** (attempt - 1)
  turn: 1

# These read their input piece by piece.
set-resources:
  simulate_cohort:
    runtime: 60 * 2 ** (attempt - 1)
  extract_signals:
    mem_mb: 2000 * 2 ** (attempt - 1)
    runtime: (2 + min(input.size_mb, 20000) / 500) * 2 ** (attempt - 1)
  learn_atlas:
    mem_mb: 16000 * 2 ** (attempt - 1)
    runtime: (120 + min(input.size_mb, 500000) / 1000) * 2 ** (attempt - 1)
  stack_files:
    mem_mb: (3000 + min(input.size_mb, 8000)) * 2 ** (attempt - 1)
    runtime: (15 + min(input.size_mb, 100000) / 200) * 2 ** (attempt - 1)
  stack_denoised: # by the number of files, since the images among them aren't read
    mem_mb: (3000 + len(input) / 20) * 2 ** (attempt - 1)
    runtime: (15 + len(input) / 300) * 2 ** (attempt - 1)
  design: &indexes_only
    mem_mb: 4000 * 2 ** (attempt - 1)
  exclusions: *indexes_only

# Jobs of a few seconds share a submission. The plugin runs them one after another, and
# `turn` makes Snakemake reckon so too: it adds up their time, and not their cores and memory.
resources: {turn: 1}
set-resource-scopes: {turn: local}
groups:
  extract_signals: images
  describe_atlas: atlases
  design: designs-{dataset}
  summarise: tables-{dataset}-{analysis}
  list_predictions: tables-{dataset}-{analysis}
  patterns: tables-{dataset}-{analysis}
  draw_overlay: figures-{dataset}
  draw_dataset: figures-{dataset}
  draw_analysis: figures-{dataset}
group-components:
  images: 20
  atlases: 8
  designs-{dataset}: 8
  tables-{dataset}-{analysis}: 3
  figures-{dataset}: 8
