$schema: https://json-schema.org/draft/2020-12/schema
description: Who is in the dataset, and what is known of them.
type: object
additionalProperties: false
required: [tables]
properties:
  tables:
    description: CSV, TSV or xlsx files, joined on the ID. Tables with the same columns are stacked.
    type: array
    minItems: 1
    items: {type: string}
  id:
    description: The column of subject IDs.
    type: string
    default: participant_id
  missing:
    description: >-
      Values that mean "missing", besides blank, n/a, NA and NaN. A list holds for all columns,
      {BMI: [0]} for one, and [-9999, {BMI: [0]}] does both.
    type: [array, object]
    default: []
    items:
      type: [string, number, boolean, object]
      additionalProperties: &values
        type: [array, string, number, boolean]
        items: &value {type: [string, number, boolean]}
    additionalProperties: *values
  keep:
    description: >-
      Keep only subjects who pass every rule. For each column, a list of values or a range.
      Rules see the values before `recode`.
    type: object
    default: {}
    additionalProperties:
      type: [array, object, string, number, boolean]
      minItems: 1
      items: *value
      minProperties: 1
      additionalProperties: false
      properties:
        min: {description: The lowest value that is kept., type: number}
        max: {description: The highest value that is kept., type: number}
  recode:
    description: For each column, the values to replace and their replacements. null is missing.
    type: object
    default: {}
    additionalProperties:
      type: object
      minProperties: 1
      additionalProperties: {type: [string, number, boolean, "null"]}
  one_per:
    description: A column, such as the family. One subject is kept for each of its values.
    type: string
  site:
    description: The column of sites, or false. By default, one named site or site_id in any case.
    type: [string, boolean]
  family:
    description: >-
      The column of families, or false. By default, one named family or family_id in any case.
    type: [string, boolean]
  motion:
    description: >-
      The column of mean head motion, or false. By default, motion is measured from the runs'
      confounds, if there are any.
    type: [string, boolean]
