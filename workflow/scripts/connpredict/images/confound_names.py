"""fMRIPrep's names for the usual confounds, which those from any other source take too."""

MOTION = ["trans_x", "trans_y", "trans_z", "rot_x", "rot_y", "rot_z"]  # millimetres, radians
TISSUES = ["white_matter", "csf"]
GLOBAL = ["global_signal"]
HEAD_RADIUS = 50  # millimetres: turns rotations into Power's framewise displacement
