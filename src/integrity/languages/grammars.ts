const COLLECTION = '@vscode/tree-sitter-wasm/wasm';

/** The runtime's two files, as their package names them. The build copies them into `dist/grammars`. */
export const RUNTIME = { script: `${COLLECTION}/tree-sitter.js`, binary: `${COLLECTION}/tree-sitter.wasm` };

/** The same for each grammar. JavaScript is read as TSX, which includes it. */
export const GRAMMARS = {
  'c-sharp': `${COLLECTION}/tree-sitter-c-sharp.wasm`,
  go: `${COLLECTION}/tree-sitter-go.wasm`,
  java: `${COLLECTION}/tree-sitter-java.wasm`,
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  php: `${COLLECTION}/tree-sitter-php.wasm`,
  python: `${COLLECTION}/tree-sitter-python.wasm`,
  ruby: `${COLLECTION}/tree-sitter-ruby.wasm`,
  rust: `${COLLECTION}/tree-sitter-rust.wasm`,
  tsx: `${COLLECTION}/tree-sitter-tsx.wasm`,
  typescript: `${COLLECTION}/tree-sitter-typescript.wasm`,
};

export type Grammar = keyof typeof GRAMMARS;

/** What one of those files is called in `dist/grammars`. */
export function shippedName(file: string): string {
  return file
    .replace(/.*\//, '')
    .replace(/\.js$/, '.cjs')
    .replace(/\.wasm$/, '.wasm.gz');
}
