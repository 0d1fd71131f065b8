$schema: https://json-schema.org/draft/2020-12/schema
description: Functional connectomes that are already computed.
type: object
additionalProperties: false
required: [files]
properties:
  files:
    description: >-
      For each atlas, a path with {subject} and, if there are several, {session} and {run}.
      A path without {subject} is one file for the whole cohort, and needs `ids`.
    type: object
    minProperties: 1
    propertyNames: {pattern: "^[A-Za-z0-9_-]+$"}
    additionalProperties: {type: string}
  variable:
    description: The array to read from .mat files that hold several.
    type: string
  regions:
    description: For each atlas, a table of its regions, with their labels, names and networks.
    type: object
    default: {}
    additionalProperties: {type: string}
  edge_order:
    description: >-
      Needed where a file holds one triangle as a row. lower is the order of numpy.tril_indices
      and nilearn, upper that of numpy.triu_indices and squareform.
    enum: [lower, upper, lower_with_diagonal, upper_with_diagonal]
  ids:
    description: A file with one subject ID on each line, in the order of the stacked file.
    type: string
