$schema: https://json-schema.org/draft/2020-12/schema
description: Structural connectomes, with the atlas's regions in the atlas's order.
type: object
additionalProperties: false
required: [files]
properties:
  files:
    description: >-
      For each atlas, a path with {subject}.
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9_-]+$"}
    additionalProperties: {type: string}
  variable:
    description: The array to read from .mat files that hold several.
    type: string
  edge_order:
    description: >-
      Needed where a file holds one triangle as a row. lower is the order of numpy.tril_indices
      and nilearn, upper that of numpy.triu_indices and squareform.
    enum: [lower, upper, lower_with_diagonal, upper_with_diagonal]
  weights:
    description: Use the weights as given, or log(1 + weight).
    enum: [given, log]
    default: given
