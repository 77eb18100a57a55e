import { EXIT_CLASH, EXIT_CLEAR, EXIT_COULD_NOT_RUN } from './exit-status.js';

export const FORMATS = 'STL, OBJ, PLY, OFF, 3MF, glTF, GLB, COLLADA, IFC, STEP or IGES';

export const PROGRAM_HELP = `
Examples:
  solidhit info gearbox.glb
  solidhit clash gearbox.glb --html report.html
  solidhit robot arm.urdf --write-srdf arm.srdf
  solidhit clash --help`;

export const INFO_HELP = `
Figures are in world space, in the file's own units and axes, with every
instance counted. Defects are self-intersections, holes and flipped faces.

Examples:
  solidhit info gearbox.glb
  solidhit info house.ifc --json`;

export const CLASH_HELP = `
Parts that overlap, lie inside one another or are duplicates are clashes. Parts
that only touch are not. Closed and nearly closed parts are checked as solids.

Geometry that cannot be read makes the check incomplete, unless --ignore names
its part.

Files that declare other units or another up axis are converted to those of the
first file that declares them. A length is a number in those units, or has its
own: 5mm, 0.25in.

Faults that one change would mend form a group. The table ranks the groups by
the volume that their parts share.

Examples:
  solidhit clash gearbox.glb
  solidhit clash parts/*.stl --tolerance 0.05 --json > report.json
  solidhit clash ducts.ifc --against frame.ifc --clearance 25mm --html out.html
  solidhit clash skid.3mf --ignore "Weld*" --ignore "Bolt* vs *plate"
  solidhit clash *.ifc --between-files --json week1.json
  solidhit clash *.ifc --between-files --baseline week1.json --bcf issues.bcf

Exit status:
  ${EXIT_CLEAR}  the check is complete, and found no fault, or no new one
  ${EXIT_CLASH}  there is a clash, or too little clearance, that no baseline has
  ${EXIT_COULD_NOT_RUN}  the check could not run, or found no fault but is incomplete`;

export const ROBOT_HELP = `
Packages are looked for in the folders around the URDF. Nothing is fetched.

A trajectory has a column for each joint that moves, under its name, and may
have one for the time. The robot moves in a straight line in joint space between
waypoints, and the whole of that motion is checked. Obstacles are converted to
metres with z up, and the robot's root link is at their origin.

Examples:
  solidhit robot arm.urdf --package arm_description=../arm
  solidhit robot arm.urdf --write-srdf arm.srdf
  solidhit robot arm.urdf --srdf arm.srdf --trajectory pick.csv \\
    --against cell.glb --margin 20mm --ignore "base_link vs Table"

Exit status:
  ${EXIT_CLEAR}  the pairs are listed, or the trajectory is free
  ${EXIT_CLASH}  the trajectory has a contact
  ${EXIT_COULD_NOT_RUN}  the check could not run, or found no contact but is incomplete`;
