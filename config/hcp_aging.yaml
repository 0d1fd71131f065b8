# Sasse et al. 2023, figures 5 and 6, on HCP-Aging (Lifespan 2.0). See docs/papers.md.
datasets:
  hcp_aging:
    root: data/hcp_aging # set this to the folder of your NDA package, with the tables below in it
    participants:
      tables: [cogcomp01.txt, dccs01.txt, tpvt01.txt, HCA_LS_2.0_subject_completeness.csv]
      id: src_subject_id
      missing: # by column, since an age of 999 months is real
        nih_fluidcogcomp_unadjusted: [999]
        nih_crycogcomp_unadjusted: [999]
        nih_dccs_unadjusted: [999]
        tpvt_uss: [999]
      keep: {unrelated_subset: [true], RS-fMRI_Count: [4]}
    bold:
      hcp: fmriresults01
      atlases: [schaefer200]
      denoise:
        sasse_trimmed: {base: sasse, drop_first: 20, drop_last: 18} # 440 frames: 8 bins of 55
      quality: {max_motion: null} # the paper excluded nobody for motion
    fingerprints: &selections # figure 5
      connectomes: [correlation]
      frames: [all, bins8, pairs8, thresholds]
      min_frames: 3 # 1% of a run is 4 frames before censoring
    analyses:
      traits: # figure 6
        <<: *selections
        targets:
          - nih_fluidcogcomp_unadjusted
          - nih_crycogcomp_unadjusted
          - nih_dccs_unadjusted
          - tpvt_uss
          - {column: interview_age, confounds: [sex, motion]} # in months, and so is its mae
          - {column: sex, confounds: [interview_age, motion]}
        complete_targets: true
        confounds: [interview_age, sex, motion]
        models: [krr, ridge_classifier, svc_linear, svc_rbf]
        splits: {folds: 5, repeats: 5}
