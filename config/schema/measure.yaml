description: The feature sets to measure fingerprints or structure-function coupling on.
type: object
additionalProperties: false
properties:
  atlases: &names
    description: By default all of the dataset's.
    type: array
    minItems: 1
    items: {type: string}
  denoise: *names
  frames:
    description: Frame selections, as in an analysis.
    type: array
    minItems: 1
    items: {type: string}
    default: [all]
  connectomes:
    description: By default correlation. Tangent uses the whole cohort's reference.
    type: array
    minItems: 1
    items: {enum: [correlation, partial, tangent, precomputed]}
  min_frames:
    description: The fewest frames that a selection may hold. Shorter runs are excluded.
    type: integer
    minimum: 3
    default: 10
