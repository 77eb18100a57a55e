// Switches that let the benchmark measure the alternatives. Only its own build exports the setters.
// In the one that ships, the optimiser folds both to constants.
import { SplitRule } from './split-rules';

/** How 18-DOP trees are split. docs/cd.md has the measurements behind the default. */
export let splitRule = SplitRule.LargestVariance;

/** Whether patches are compared as patches, rather than as plain leaves. */
export let usesConvexity: bool = true;

/** Returns the rule that it replaces. */
export function swapSplitRule(rule: SplitRule): SplitRule {
  const previous = splitRule;
  splitRule = rule;
  return previous;
}

export function setUsesConvexity(uses: bool): void {
  usesConvexity = uses;
}
