# Lohmann et al. 2023, figures 4 to 7, on AOMIC ID1000. See docs/papers.md.
datasets:
  aomic:
    root: data/ds003097 # set this to your copy of the OpenNeuro dataset
    participants:
      tables: [participants.tsv]
      missing: {BMI: [0]}
      recode:
        education_level: {low: 0, medium: 0, high: 1} # finished college or not
    bold:
      fmriprep: derivatives/fmriprep
      task: moviewatching
      smoothing: 6
      atlases: [dl100, ica100, schaefer200, seitzman300, glasser360, aicha384]
      denoise: [lohmann]
      quality: {max_motion: null} # the paper excluded nobody
    dead_region_share: 0 # the largest splits need nearly everyone: lose a region, not a subject
    analyses:
      parcellations: # figure 4
        targets: [IST_intelligence_total]
        side_info: {column: education_level}
        models: [side_only, bml_rr, bml_el, sml_rr, sml_el_uncontrolled, sml_el]
        # The paper's 705/176 needs all 881 scanned subjects, and two of them have no score.
        splits: {sizes: [[200, 200], [700, 175]], repeats: 100}
      sample_sizes: # figure 5
        targets: [IST_intelligence_total]
        side_info: {column: education_level}
        atlases: [dl100]
        models: [side_only, bml_rr, bml_el, sml_rr, sml_el]
        splits: {sizes: [[100, 100], [200, 200], [300, 300], [400, 400], [700, 175]], repeats: 100}
      plateau: # figure 6
        targets: [IST_intelligence_total]
        side_info: {column: education_level}
        atlases: [dl100]
        models: [side_only, bml_el, sml_el]
        splits:
          sizes: [[100, 80], [200, 80], [300, 80], [400, 80], [500, 80], [600, 80], [700, 80], [790, 80]]
          repeats: 100
      simulated_side: # figure 7
        targets: [IST_intelligence_total, IST_fluid, IST_memory, BMI]
        side_info: {simulate: [0.3, 0.4, 0.5, 0.6]}
        atlases: [dl100]
        models: [side_only, bml_el, sml_el]
        splits: {sizes: [[300, 100]], repeats: 100}
