/**
 * The extensions that a file may require: those that are read, those that move no triangle, and
 * those whose geometry is reported as left out.
 */
const KNOWN =
  /^http:\/\/schemas\.microsoft\.com\/3dmanufacturing\/(core|production|material|trianglesets|slice|beamlattice(\/balls)?)\/\d{4}\/\d\d\/?$/;

/** The first namespace, of those that the prefixes stand for, that could change the geometry. */
export function unknownExtension(
  prefixes: string,
  namespaces: Record<string, string>,
): string | undefined {
  return (prefixes.match(/\S+/g) ?? [])
    .map((prefix) => (Object.hasOwn(namespaces, prefix) ? namespaces[prefix] : prefix))
    .find((namespace) => !KNOWN.test(namespace));
}
