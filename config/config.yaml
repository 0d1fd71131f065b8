# The demo: a simulated cohort with known effects, taken through every stage.
seed: 0
datasets:
  demo:
    simulate: {subjects: 130} # written to results/demo/simulated, where the paths below start
    participants:
      tables: [participants.tsv]
    bold:
      fmriprep: fmriprep
      task: rest
      atlases:
        demo32: {labels: atlas.nii.gz, names: atlas.tsv}
      denoise: [36p]
    structure:
      files: {demo32: "structure/{subject}.csv"}
    fingerprints:
      frames: [all, bins5, pairs5, high10, high25, high50, low10, low25, low50]
    analyses:
      semi_blind:
        targets: [iq]
        side_info: {column: education}
        connectomes: [tangent, correlation]
        models: [side_only, confounds_only, bml_el, average, sml_el, bml_stack, sml_stack]
        ensemble: {learners: 300, features: 200}
        splits: {sizes: [[60, 35], [90, 35]], repeats: 20}
        permutations: {count: 199, models: [bml_stack, sml_stack]}
        patterns: true
        predict: true
      frames:
        targets: [iq, age, {column: sex, confounds: [age]}]
        confounds: [age, sex, motion]
        connectomes: [correlation]
        frames: [all, bins5, pairs5, high10, high25, high50, low10, low25, low50, random10, random25, random50]
        remove_structure: [false, true]
        models: [krr, ridge_classifier]
        splits: {folds: 5, repeats: 2}
