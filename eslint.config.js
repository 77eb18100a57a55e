import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** Folders of src, lowest first. Each imports only from those before it. */
const CORE = ['math', 'runtime', 'geometry', 'shapes', 'query', 'volumes', 'world'];
const LAYERS = [
  ...CORE,
  'dynamics',
  'decompose',
  'three',
  'libraries',
  'io',
  'robot',
  'workers',
  'clash',
  'worker',
  'cli',
];

/** Folders of the kernel, lowest first, with the same rule. */
const KERNEL_LAYERS = [
  'memory',
  'math',
  'predicates',
  'bvh',
  'shapes',
  'narrowphase',
  'midphase',
  'queries',
  'broadphase',
  'dynamics',
  'kinematics',
  'abi',
];

const OUTSIDE_THE_KERNEL = {
  regex: '^[^.]|/src/',
  message: 'The kernel imports only from itself.',
};
const NOT_A_LAYER = 'Add this folder to KERNEL_LAYERS.';
const NODE_MODULES = { regex: '^node:', message: 'Only the command may use Node.' };
const PACKAGES = {
  regex: '^[^.]',
  allowTypeImports: true,
  message: 'A page with no bundler cannot import a package: re-export it from src/libraries.',
};
const NOT_AN_ENTRY_POINT = {
  regex: /^\.\.\/(?!((io|robot|clash|workers)\/)?index\.js$)/.source,
  message: 'The command uses public entry points only.',
};
const INSIDE_THE_PACKAGE = {
  regex: /^[./]*\/(src|dist|kernel|test|bench|scripts)\//.source,
  message: 'Apps use public exports only: import from solidhit or solidhit/x.',
};
const KERNEL_MEMORY = {
  regex: /\/runtime\/(kernel\.js$|generated\/)/.source,
  message: "Only src/runtime calls the kernel, reads its memory or knows its records' layouts.",
};
const NODE_GLOBALS = ['process', 'Buffer', 'require', 'global'];

const importsOf = (folders, message) => ({
  regex: `^(\\.\\./)+(${folders.join('|')})(/|(\\.js)?$)`,
  message,
});

function forbiddenImports(layer) {
  if (layer === 'cli') return [NOT_AN_ENTRY_POINT];
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  if (CORE.includes(layer)) later.push('index');
  return [
    NODE_MODULES,
    ...(layer === 'three' || layer === 'libraries' ? [] : [PACKAGES]),
    KERNEL_MEMORY,
    importsOf(later, `src/${layer} imports only from lower layers.`),
  ];
}

function forbiddenInKernel(layer) {
  const later = KERNEL_LAYERS.slice(KERNEL_LAYERS.indexOf(layer) + 1);
  return [OUTSIDE_THE_KERNEL, importsOf(later, `kernel/${layer} imports only from lower layers.`)];
}

const ORDERED_CORES = {
  selector: 'BinaryExpression[operator=/^[<>]/] > MemberExpression[object.name="Core"]',
  message: 'A range takes in whatever core is added to it; ask the set, or use a switch.',
};
const COMPARED_KINDS = {
  selector: 'BinaryExpression > MemberExpression[object.name=/^(Shape|Primitive)Kind$/]',
  message: 'Ask the shape for a trait, or use a switch, which must list every kind.',
};

export default defineConfig(
  { ignores: ['dist', 'site', 'src/**/generated', 'bench/.cache'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.ts'],
    extends: [tseslint.configs.strict],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['kernel/**/*.ts'],
    rules: {
      // TypeScript's grammar allows @inline on a method, but not on a function.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      // A folder that is not yet in the list may import nothing.
      'no-restricted-imports': ['error', { patterns: [{ regex: '.', message: NOT_A_LAYER }] }],
    },
  },
  {
    // A kind that is not handled must not fall through as another, so no default stands in for one.
    files: ['kernel/**/*.ts'],
    languageOptions: {
      parserOptions: {
        project: 'kernel/tsconfig.json',
        tsconfigRootDir: fileURLToPath(new URL('.', import.meta.url)),
      },
    },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      'no-restricted-syntax': ['error', ORDERED_CORES, COMPARED_KINDS],
    },
  },
  { files: ['kernel/shapes/*.ts'], rules: { 'no-restricted-syntax': ['error', ORDERED_CORES] } },
  KERNEL_LAYERS.map((layer) => ({
    files: [`kernel/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: forbiddenInKernel(layer) }] },
  })),
  LAYERS.map((layer) => ({
    files: [`src/${layer}/**/*.ts`],
    rules: {
      'no-restricted-imports': ['error', { patterns: forbiddenImports(layer) }],
      'no-restricted-globals': ['error', ...(layer === 'cli' ? [] : NODE_GLOBALS)],
    },
  })),
  {
    // The rule above does not see import().
    files: ['src/cli/**/*.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `ImportExpression[source.value=/${NOT_AN_ENTRY_POINT.regex}/]`,
          message: NOT_AN_ENTRY_POINT.message,
        },
      ],
    },
  },
  {
    files: ['apps/{game,playground,shared}/**/*.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [INSIDE_THE_PACKAGE] }],
      'no-restricted-syntax': [
        'error',
        {
          selector: `ImportExpression[source.value=/${INSIDE_THE_PACKAGE.regex}/]`,
          message: INSIDE_THE_PACKAGE.message,
        },
      ],
    },
  },
  {
    // Reached only through the "node" conditions of package.json.
    files: ['src/workers/node-threads.ts', 'src/worker/node.ts'],
    rules: { 'no-restricted-imports': 'off' },
  },
);
