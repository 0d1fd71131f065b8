$schema: https://json-schema.org/draft/2020-12/schema
description: BOLD images, from exactly one of fmriprep, hcp and files.
type: object
additionalProperties: false
required: [atlases]
properties:
  fmriprep:
    description: The output folder of fMRIPrep, which holds the sub-* folders.
    type: string
  hcp:
    description: The folder that holds the subjects of HCP Young Adult or HCP-Aging.
    type: string
  files:
    description: The path of each image, with {subject} and optionally {session} and {run}.
    type: string
  task:
    description: With fmriprep, the task or tasks. Needed if the folder has several.
    type: [string, array]
    minItems: 1
    uniqueItems: true
    items: {type: string}
  space:
    description: >-
      The images' space; fsLR means CIFTI. By default MNI152NLin2009cAsym for fmriprep,
      MNI152NLin6Asym for hcp, and what the names state for files.
    type: string
  sessions:
    description: The sessions to use. By default all.
    type: array
    minItems: 1
    items: {type: [string, integer]}
  runs:
    description: The runs to use. By default all.
    type: array
    minItems: 1
    items: {type: [string, integer]}
  entities:
    description: "With fmriprep, other parts that the names must have, such as {res: 2, dir: AP}."
    type: object
    additionalProperties:
      type: [string, integer, array]
      minItems: 1
      uniqueItems: true
      items: {type: [string, integer]}
  mask:
    description: With files, the path of each run's brain mask, or of one for all.
    type: string
  confounds:
    description: With files, the path of each run's table of named confounds.
    type: string
  motion:
    description: With files, the path of each run's six motion estimates, without a header.
    type: string
  motion_format:
    description: The program that wrote the motion estimates, which settles order and units.
    enum: [fsl, spm, afni, hcp]
  rmsd:
    description: With files, the path of each run's RMS displacement from frame to frame.
    type: string
  segmentation:
    description: With files, the path of a FreeSurfer aseg or wmparc in the images' space.
    type: string
  white_matter:
    description: With files, the path of a mask or probability map of white matter.
    type: string
  csf:
    description: With files, the path of a mask or probability map of cerebrospinal fluid.
    type: string
  tr:
    description: Seconds between frames. By default from the sidecar, or else from the header.
    type: number
    minimum: 0.05
    maximum: 10
  smoothing:
    description: Full width at half maximum of Gaussian smoothing, in millimetres.
    type: number
    minimum: 0
    maximum: 30
    default: 0
  atlases:
    description: Names of atlases, or for each name of your choice a known name or a definition.
    type: [string, array, object]
    minItems: 1
    minProperties: 1
    items: {type: string}
    propertyNames: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
    additionalProperties:
      type: [string, object]
      additionalProperties: false
      properties:
        labels:
          description: A label image or a .dlabel.nii file.
          type: string
        spheres:
          description: A table with x, y and z, and optionally radius, name and network.
          type: string
        maps:
          description: A 4D image with one map for each region.
          type: string
        learn:
          description: Learn maps from the cohort, by CanICA or by dictionary learning.
          enum: [ica, dictionary]
        names:
          description: With labels or maps, a table with index, name and optionally network.
          type: string
        space:
          description: The atlas's space. By default what its file name states.
          type: string
        radius:
          description: Of all spheres, in millimetres. By default the table's, or else 5.
          type: number
          minimum: 0
          maximum: 50
        components:
          description: How many maps to learn. By default 100.
          type: integer
          minimum: 2
          maximum: 500
        subjects:
          description: How many subjects to learn from (by default 50), or their IDs.
          type: [integer, array]
          minimum: 1
          minItems: 1
          items: {type: string}
        smoothing:
          description: Smoothing for the learning alone, in millimetres. By default 6.
          type: number
          minimum: 0
          maximum: 30
        sparsity:
          description: The penalty of dictionary learning; more gives smaller maps. By default 10.
          type: number
          exclusiveMinimum: 0
  denoise:
    description: >-
      Names of strategies, or for each name of your choice a known name or a definition.
      By default 36p with a confound table, sasse for hcp, 24p with motion alone, else detrend.
    type: [string, array, object]
    minItems: 1
    minProperties: 1
    items: {type: string}
    propertyNames: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"}
    additionalProperties:
      type: [string, object]
      additionalProperties: false
      properties:
        base:
          description: The named strategy whose keys the others replace. By default detrend.
          type: string
        drop_first:
          description: Frames to drop at the start. Those that fMRIPrep calls unsteady always go.
          type: integer
          minimum: 0
        drop_last:
          description: Frames to drop at the end.
          type: integer
          minimum: 0
        detrend:
          description: Remove a linear trend.
          type: boolean
        high_pass:
          description: The lowest frequency to keep, in hertz.
          type: [number, "null"]
          exclusiveMinimum: 0
        low_pass:
          description: The highest frequency to keep, in hertz.
          type: [number, "null"]
          exclusiveMinimum: 0
        confounds:
          description: Columns to regress, with the terms under expand. A * matches any text.
          type: array
          items: {type: string}
        expand:
          description: The terms to add for each of confounds.
          type: array
          items: {enum: [derivative, square, derivative_square]}
        columns:
          description: More columns to regress, as they are. A * matches any text.
          type: array
          items: {type: string}
        compcor:
          description: How many CompCor components to regress, of white matter and of CSF each.
          type: integer
          minimum: 0
        censor:
          description: "Leave out frames above a threshold, such as {framewise_displacement: 0.5}."
          type: object
          additionalProperties: {type: number}
        spikes:
          description: "Give frames above a threshold a regressor each, such as {rmsd: 0.25}."
          type: object
          additionalProperties: {type: number}
  quality:
    description: Thresholds past which a run is left out.
    type: object
    additionalProperties: false
    default: {}
    properties:
      max_motion:
        description: Mean framewise displacement, in millimetres; null for no limit.
        type: [number, "null"]
        exclusiveMinimum: 0
        default: 0.55
      min_frames:
        description: Frames left after censoring.
        type: integer
        minimum: 4
        default: 30
      min_kept:
        description: The share of frames left after censoring.
        type: number
        minimum: 0
        maximum: 1
        default: 0.5
      min_degrees_of_freedom:
        description: Degrees of freedom left after filtering, regression and censoring.
        type: integer
        minimum: 1
        default: 15
      min_coverage:
        description: The share of the atlas in which the image has signal, as a mean over regions.
        type: number
        minimum: 0
        maximum: 1
        default: 0.7
