$schema: https://json-schema.org/draft/2020-12/schema
description: Region time series that are already extracted and denoised.
type: object
additionalProperties: false
required: [files]
properties:
  files:
    description: >-
      For each atlas, a path with {subject} and, if there are several, {session} and {run}.
      An http(s) address with {subject} is downloaded.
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
  orientation:
    description: >-
      frames_by_regions has a column for each region. auto goes by the files' labels, the table
      under `regions` or the cohort's shapes, and stops if none of them settles it.
    enum: [auto, frames_by_regions, regions_by_frames]
    default: auto
  drop:
    description: >-
      For each atlas, columns that aren't regions, by label. Without a header, they count from 1.
    type: object
    default: {}
    additionalProperties:
      type: array
      items: {type: [string, integer]}
  joined:
    description: For files that join several runs of equal length, session after session.
    type: object
    default: {}
    additionalProperties: false
    properties:
      sessions: {description: Sessions in each file., type: integer, minimum: 1, default: 1}
      runs: {description: Runs in each of those sessions., type: integer, minimum: 1, default: 1}
