import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// A layer may import only the layers before it.
const LAYERS = [
  'model',
  'inventory',
  'maas',
  'constructs',
  'codegen',
  'tofu',
  'project',
  'engine',
  'guard',
  'workflows',
  'lookup',
  'handoff',
  'report',
  'toolkit',
  'cli',
];

const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const laterLayers = (layer) => {
  const index = LAYERS.indexOf(layer);
  return {
    regex: `^(\\.\\./)+(${[...LAYERS.slice(index + 1), 'sandbox', 'scripts'].join('|')})(/|$)`,
    message: `lib/${layer} may import only: ${LAYERS.slice(0, index).join(', ') || 'itself'}.`,
  };
};

const NO_INPUT_OR_OUTPUT = {
  regex: '^(cdktf|constructs|node:(fs|http|https|net|child_process))(/|$)',
  message: 'The model is plain data.',
};

const layerRules = LAYERS.map((layer) =>
  forbid([`lib/${layer}/**`], [laterLayers(layer), ...(layer === 'model' ? [NO_INPUT_OR_OUTPUT] : [])]),
);

// A workflow is a file or a folder of lib/workflows, and imports no other.
const workflows = readdirSync(new URL('lib/workflows', import.meta.url));
const workflowRules = workflows.map((own) => {
  const isFile = own.endsWith('.ts');
  const others = workflows.filter((name) => name !== own).map((name) => name.replace(/\.ts$/, ''));
  const sibling = {
    regex: `^${isFile ? '\\./' : '\\.\\./'}(${others.join('|')})(/|$)`,
    message: 'What two workflows share belongs in lib/engine.',
  };
  return forbid([`lib/workflows/${own}${isFile ? '' : '/**'}`], [laterLayers('workflows'), sibling]);
});

export default tseslint.config(
  { ignores: ['imports/', 'dist/', 'coverage/', '**/cdktf.out/', '.tools/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: ['__tests__/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['__tests__/**'],
    languageOptions: { globals: globals.jest },
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
  {
    // These load their heavy parts on first use, so that `maastf --help` starts at once.
    files: [
      'lib/cli/**',
      'lib/toolkit/**',
      'lib/lookup/open.ts',
      'lib/report/script.ts',
      'lib/inventory/csv/workbook.ts',
      'lib/project/project.ts',
      'lib/engine/steps/app.ts',
    ],
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  ...layerRules,
  ...workflowRules,
  forbid(
    ['sandbox/**'],
    [
      {
        regex: '^(\\.\\./)+lib(/|$)',
        message: 'Code shared with lib/ would hide one mistake on both sides.',
      },
    ],
  ),
);
