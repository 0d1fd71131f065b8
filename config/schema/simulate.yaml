$schema: https://json-schema.org/draft/2020-12/schema
description: >-
  A simulated cohort with BOLD images, structural matrices, families and two sites, in which
  effects of iq, age and sex are planted on known edges.
type: object
additionalProperties: false
properties:
  subjects:
    description: How many subjects.
    type: integer
    minimum: 6
    maximum: 100000
    default: 130
  sessions:
    description: Sessions of each subject, with one run each.
    type: integer
    minimum: 1
    maximum: 9
    default: 2
  frames:
    description: Frames of each run, 2 seconds apart.
    type: integer
    minimum: 20
    maximum: 5000
    default: 240
  regions:
    description: Regions of the atlas, half on each side.
    type: integer
    minimum: 8
    maximum: 200
    multipleOf: 2
    default: 32
  restless:
    description: Subjects who move too much to be usable.
    type: integer
    minimum: 0
    default: 2
