import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'target', 'fuzz', '.toolchain', 'www/generated', 'test-results']),
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
      // Lit binds the listeners in a template to their element.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  // Scripts run in Node and in pages; tsc checks the names that they use.
  { files: ['**/*.{js,mjs}'], rules: { 'no-undef': 'off' } },
);
