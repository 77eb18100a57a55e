/** An addendum or a corrigendum keeps the entities of its release, whose name web-ifc knows. */
const RELEASES: [RegExp, string][] = [
  [/^IFC2X3/i, 'IFC2X3'],
  [/^IFC4[X.][1-3]/i, 'IFC4X3'],
  [/^IFC4(?![X.\d])/i, 'IFC4'],
];

/** The name to give web-ifc for a schema such as IFC4X3_TC1, unless its own will do. */
export function releaseOf(schema: string): string | undefined {
  const release = RELEASES.find(([pattern]) => pattern.test(schema))?.[1];
  return release === schema ? undefined : release;
}
