// Finds the kernel's switches that leave out a member of their enum. The compiler accepts those, and
// a kind of shape that nobody handled would then fall through as another.
import * as as from 'assemblyscript';

/**
 * @param {unknown} tree A node of the syntax tree, or a list of them.
 * @returns {as.Node[]}
 */
function nodesIn(tree) {
  if (Array.isArray(tree)) return tree.flatMap(nodesIn);
  return tree instanceof as.Node ? [tree, ...Object.values(tree).flatMap(nodesIn)] : [];
}

/**
 * A `default` does not stand in for a member.
 * @param {as.Source[]} sources
 * @returns {string[]} A message for each.
 */
export function findIncompleteSwitches(sources) {
  const nodes = nodesIn(sources.filter((source) => !source.isLibrary));
  const enums = nodes.filter((node) => node instanceof as.EnumDeclaration);
  return nodes.flatMap((node) => {
    if (!(node instanceof as.SwitchStatement)) return [];
    const labels = node.cases.flatMap(({ label }) => label?.range.toString() ?? []);
    const members = enums
      .map(({ name, values }) => values.map((value) => `${name.text}.${value.name.text}`))
      .find((all) => labels.length > 0 && labels.every((label) => all.includes(label)));
    const missing = members?.filter((member) => !labels.includes(member)) ?? [];
    if (missing.length === 0) return [];
    const { source, start } = node.range;
    return `${source.normalizedPath}:${source.lineAt(start)}: the switch lacks ${missing.join(', ')}.`;
  });
}
