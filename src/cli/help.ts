import { EXIT_CLASH, EXIT_CLEAR, EXIT_COULD_NOT_RUN } from './exit-status.js';

export const FORMATS = 'STL, OBJ, PLY, OFF, 3MF, glTF, GLB, COLLADA, IFC or STEP';

export const PROGRAM_HELP = `
Examples:
  solidhit info gearbox.glb
  solidhit clash gearbox.glb --html report.html
  solidhit clash --help`;

export const INFO_HELP = `
Figures are in world space, in the file's own units and axes, with every
instance counted.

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

Examples:
  solidhit clash gearbox.glb
  solidhit clash parts/*.stl --tolerance 0.05 --json > report.json
  solidhit clash ducts.ifc --against frame.ifc --clearance 25mm --html out.html
  solidhit clash skid.3mf --ignore "Weld*" --ignore "Bolt* vs *plate"

Exit status:
  ${EXIT_CLEAR}  the check is complete, and found no fault
  ${EXIT_CLASH}  there is a clash, or too little clearance
  ${EXIT_COULD_NOT_RUN}  the check could not run, or found no fault but is incomplete`;
