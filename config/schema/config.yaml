$schema: https://json-schema.org/draft/2020-12/schema
description: A connpredict study. Each `$ref` names a file in this folder.
type: object
additionalProperties: false
required: [datasets]
properties:
  seed:
    description: Every random draw is keyed by this number and by names.
    type: integer
    default: 0
  figures:
    description: How figures look. Changing this redraws them and refits nothing.
    type: object
    additionalProperties: false
    default: {}
    properties:
      dpi: {description: Resolution of the PNG files., type: integer, minimum: 50, maximum: 1200, default: 150}
      font_size: {description: In points., type: number, minimum: 4, maximum: 24, default: 8}
  datasets:
    description: The cohorts, by name. Each one's results go to results/NAME.
    type: object
    minProperties: 1
    propertyNames: &name {pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [participants]
      properties:
        root:
          description: Where this dataset's relative paths start. By default the working directory.
          type: string
        allow_missing:
          description: Go on even if most participants have no usable data.
          type: boolean
          default: false
        dead_region_share:
          description: >-
            A region that is dead in more than this share of the subjects is dropped for the cohort.
            Runs with another dead region are excluded.
          type: number
          minimum: 0
          maximum: 1
          default: 0.05
        preprocessing:
          description: >-
            Your own name for how the time series were made. A saved model applies only where this
            is the same. Not needed if both datasets start from BOLD images.
          type: string
        participants: {$ref: participants.yaml}
        bold: {$ref: bold.yaml}
        timeseries: {$ref: timeseries.yaml}
        connectomes: {$ref: connectomes.yaml}
        structure: {$ref: structure.yaml}
        simulate: {$ref: simulate.yaml}
        fingerprints: {$ref: measure.yaml}
        structure_function: {$ref: measure.yaml}
        analyses:
          description: What to predict and how, by name. Results go to results/DATASET/NAME.
          type: object
          default: {}
          propertyNames: *name
          additionalProperties: {$ref: analysis.yaml}
        apply:
          description: >-
            Saved models to apply to this dataset, as name: path of a model.npz. The path starts at
            the working directory. Predictions go to results/DATASET/applied/NAME.tsv.
          type: object
          default: {}
          propertyNames: *name
          additionalProperties: {type: string}
