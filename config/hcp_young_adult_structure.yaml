# Sasse et al. 2023, figures 7 and 8. Give this file after hcp_young_adult.yaml.
datasets:
  hcp_young_adult:
    structure:
      files:
        # From your own tractography, under the dataset's root. HCP doesn't publish these.
        # The rows must be the 200 Schaefer parcels in 17-network order.
        schaefer200: structure/{subject}.csv
    structure_function: &selections # figure 7
      atlases: [schaefer200]
      denoise: [sasse]
      connectomes: [correlation]
      frames: [all, bins20, pairs20, thresholds]
      min_frames: 6
    analyses:
      structure_removed: # figure 8
        <<: *selections
        targets:
          - ReadEng_Unadj
          - PicVocab_Unadj
          - PMAT24_A_CR
          - {column: Age_in_Yrs, confounds: [Gender, motion]}
          - {column: Gender, confounds: [Age_in_Yrs, FS_BrainSeg_Vol, SSAGA_Educ, motion]}
        complete_targets: true
        confounds: [Age_in_Yrs, Gender, motion]
        remove_structure: [false, true]
        models: [krr, ridge_classifier]
        splits: {folds: 10}
