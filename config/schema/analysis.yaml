description: Feature sets crossed with targets, side information, splits and models.
type: object
additionalProperties: false
required: [targets]
properties:
  targets:
    description: Columns to predict. One with two values, or with text, is a class.
    type: array
    minItems: 1
    items:
      type: [string, object]
      additionalProperties: false
      required: [column]
      properties:
        column: {description: The column's name., type: string}
        confounds:
          description: Replaces the analysis's confounds for this target.
          type: array
          items: {type: string}
        classes: {description: Read numbers as the codes of classes., type: boolean}
  complete_targets:
    description: Keep only the subjects who have every target.
    type: boolean
    default: false
  confounds:
    description: >-
      Columns, `site` or `motion`. Fitted on the training subjects, and removed from a continuous
      target, or from the features if the target is a class.
    type: array
    items: {type: string}
    default: []
  side_info:
    description: What is known of training and test subjects alike. Give one of the two keys.
    type: object
    additionalProperties: false
    minProperties: 1
    maxProperties: 1
    properties:
      column: {description: "A numeric, binary or ordered column.", type: string}
      simulate:
        description: Correlations with the target, at which side information is simulated.
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  atlases: &names
    description: By default all of the dataset's.
    type: array
    minItems: 1
    items: {type: string}
  denoise: *names
  frames:
    description: >-
      all, bin7of20, bin1and5of20, high5, low5, random5, or the sets bins20, pairs20, thresholds and
      randoms, with any numbers.
    type: array
    minItems: 1
    items: {type: string}
    default: [all]
  min_frames:
    description: The fewest frames that a selection may hold. Shorter runs are excluded.
    type: integer
    minimum: 3
    default: 10
  connectomes:
    description: By default tangent, or precomputed where the dataset gives connectomes.
    type: array
    minItems: 1
    items: {enum: [tangent, correlation, partial, precomputed]}
  tangent_reference:
    description: The geometric mean of each split's training subjects, or one for the cohort.
    enum: [train, cohort]
    default: train
  remove_structure:
    description: Whether each subject's structural edges are regressed out. Give both to compare.
    type: [array, boolean]
    minItems: 1
    items: {type: boolean}
    default: [false]
  remove_site:
    description: Remove each site's training mean from the features.
    type: boolean
    default: false
  models:
    description: >-
      Each target gets those that fit its kind. By default side_only, bml_el and sml_el with side
      information, krr without, and ridge_classifier for classes.
    type: array
    minItems: 1
    items: {type: string}
  shuffled_control:
    description: Run sml_el_shuffled wherever sml_el runs.
    type: boolean
    default: true
  ensemble:
    description: The size of the PLS ensembles.
    type: object
    additionalProperties: false
    default: {}
    properties:
      learners: {description: PLS regressions., type: integer, minimum: 1, maximum: 100000, default: 1000}
      features: {description: Edges for each., type: integer, minimum: 1, maximum: 100000, default: 1000}
      components: {description: PLS components., type: integer, minimum: 1, maximum: 200, default: 10}
  stack:
    description: What the stacked models combine.
    type: array
    minItems: 1
    items: {enum: [connectomes, atlases, frames]}
    default: [connectomes]
  splits:
    description: Give one of sizes, folds, leave_out and table.
    type: object
    additionalProperties: false
    default: {folds: 10}
    properties:
      sizes:
        description: Random disjoint pairs, as [training subjects, test subjects].
        type: array
        minItems: 1
        uniqueItems: true
        items: {type: array, minItems: 2, maxItems: 2, items: {type: integer, minimum: 1}}
      folds: {description: "k-fold cross-validation, stratified for classes.", type: integer, minimum: 2}
      leave_out: {description: "Hold out each value of this column, such as site, in turn.", type: string}
      table: {description: "A file with the columns split, subject and role.", type: string}
      repeats:
        description: By default 100 for sizes and 1 for folds.
        type: integer
        minimum: 1
        maximum: 10000
      group:
        description: >-
          A column whose groups never straddle training and test, in inner loops too. By default the
          participants' family column. `false` for none.
        type: [string, boolean]
        not: {const: true}
  splits_per_job:
    description: Overrides the size of training jobs. Results don't depend on it.
    type: integer
    minimum: 1
  permutations:
    description: A permutation test of brain_r. A number is short for {count}.
    type: [object, integer]
    minimum: 0
    additionalProperties: false
    required: [count]
    default: 0
    properties:
      count: {description: Shuffles of the connectomes., type: integer, minimum: 0, maximum: 100000}
      models:
        description: By default all of the analysis's that read the connectome.
        type: array
        items: {type: string}
  patterns:
    description: Write the Haufe-transformed edge patterns.
    type: boolean
    default: false
  predict:
    description: >-
      Train on everyone who has the target, predict those who don't, and save the stacked models.
    type: boolean
    default: false
