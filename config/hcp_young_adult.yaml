# Sasse et al. 2023, figures 1 to 4 and their variants, on HCP Young Adult. See docs/papers.md.
# hcp_young_adult_structure.yaml adds figures 7 and 8.
datasets:
  hcp_young_adult:
    # Set this to a folder that holds your two behavioural tables, under the names below, and
    # HCP_1200: the subjects' folders, or a link to them.
    root: data/hcp_young_adult
    participants:
      tables: [unrestricted.csv, restricted.csv]
      id: Subject
      family: Family_ID # relatives stay in one fold
      keep: {3T_RS-fMRI_Count: [4]}
    bold:
      hcp: HCP_1200
      atlases: [schaefer200, schaefer300, schaefer400]
      denoise: [sasse, sasse_nogsr]
      quality: {max_motion: null} # the paper excluded nobody for motion
    fingerprints: &selections # figure 1
      atlases: [schaefer200]
      denoise: [sasse]
      connectomes: [correlation]
      frames: [all, bins20, pairs20, thresholds]
      min_frames: 6 # 1% of a run is 12 frames before censoring
    analyses:
      behaviour: &behaviour # figures 2 and 3
        <<: *selections
        targets: [
          # Cognition
          PicSeq_Unadj, CardSort_Unadj, Flanker_Unadj, PMAT24_A_CR, ReadEng_Unadj, PicVocab_Unadj,
          ProcSpeed_Unadj, DDisc_AUC_40K, VSPLOT_TC, SCPT_SEN, SCPT_SPEC, IWRD_TOT, ListSort_Unadj,
          # Tasks in the scanner
          Emotion_Task_Face_Acc, Language_Task_Math_Avg_Difficulty_Level,
          Language_Task_Story_Avg_Difficulty_Level, Relational_Task_Acc, Social_Task_Perc_Random,
          Social_Task_Perc_TOM, WM_Task_Acc,
          # Personality
          NEOFAC_A, NEOFAC_O, NEOFAC_C, NEOFAC_N, NEOFAC_E,
        ]
        complete_targets: true
        confounds: [Age_in_Yrs, Gender, motion]
        models: [krr]
        splits: {folds: 10}
      age_and_sex: # figure 4
        <<: *selections
        targets:
          - {column: Age_in_Yrs, confounds: [Gender, motion]}
          - {column: Gender, confounds: [Age_in_Yrs, FS_BrainSeg_Vol, SSAGA_Educ, motion]}
        models: [krr, ridge_classifier, svc_linear, svc_rbf]
        splits: {folds: 10}
      cpm: # figures S8 to S11
        <<: *behaviour
        models: [cpm]
      preprocessing: # figures S12 to S21
        <<: *behaviour
        targets: [ReadEng_Unadj, PicVocab_Unadj, PMAT24_A_CR]
        atlases: [schaefer200, schaefer300, schaefer400]
        denoise: [sasse, sasse_nogsr]
