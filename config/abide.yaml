# Lohmann et al. 2023, figure 8, on the controls of ABIDE-1. See docs/papers.md.
# There is nothing to set: the data are open, and are downloaded to resources/datasets/abide.
datasets:
  abide:
    participants:
      tables:
        - https://s3.amazonaws.com/fcp-indi/data/Projects/ABIDE_Initiative/Phenotypic_V1_0b_preprocessed1.csv
      id: FILE_ID
      missing: [-9999, no_filename]
      keep: {DX_GROUP: [2]} # controls
      site: SITE_ID
      motion: func_mean_fd
    timeseries:
      files:
        dosenbach160: https://s3.amazonaws.com/fcp-indi/data/Projects/ABIDE_Initiative/Outputs/dparsf/filt_noglobal/rois_dosenbach160/{subject}_rois_dosenbach160.1D
      orientation: frames_by_regions
      drop: {dosenbach160: [161, 223]} # one stray column, by its position or by its label
    analyses:
      simulated_side: # figure 8
        targets: [FIQ, AGE_AT_SCAN]
        side_info: {simulate: [0.3, 0.4, 0.5, 0.6]}
        connectomes: [correlation]
        models: [side_only, bml_el, sml_el]
        splits: {sizes: [[300, 100]], repeats: 100}
