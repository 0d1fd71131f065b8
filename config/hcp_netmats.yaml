# Lohmann et al. 2023, figures 1 and 3, from HCP's finished connectomes. See docs/papers.md.
datasets:
  hcp_netmats:
    # Set this to the PTN1200 release, with netmats_3T_HCP1200_MSMAll_ICAd100_ts2.tar.gz unpacked
    # in it. Put your two behavioural tables there too, under the names below.
    root: data/HCP_PTN1200
    participants:
      tables: [unrestricted.csv, restricted.csv]
      id: Subject
      one_per: Family_ID # the paper's subjects are unrelated
    connectomes:
      files:
        ica100: netmats/3T_HCP1200_MSMAll_d100_ts2/netmats2.txt # partial correlations
      ids: subjectIDs.txt
    analyses:
      averaging: # figure 1
        targets: [CogTotalComp_AgeAdj]
        side_info: {column: SSAGA_Educ}
        models: [side_only, bml_el, average]
        splits: {sizes: [[290, 100]], repeats: 100}
      sample_sizes: # figure 3
        targets: [CogTotalComp_AgeAdj]
        side_info: {column: SSAGA_Educ}
        models: [side_only, bml_el, sml_el]
        splits: {sizes: [[100, 100], [150, 100], [200, 100], [250, 100], [290, 100]], repeats: 100}
