/** A node of a syntax tree. Its offsets count as those of a JavaScript string do. */
export class SyntaxNode {
  /** The name of the grammar's rule, or for a keyword or punctuation, its own text. */
  readonly type: string;
  /** What the node is to its parent, if the grammar says: `name`, `body`, `condition`. */
  readonly field: string | undefined;
  /** False for keywords and punctuation. */
  readonly isNamed: boolean;
  readonly start: number;
  readonly end: number;
  readonly parent: SyntaxNode | undefined;
  readonly children: SyntaxNode[] = [];
  readonly #file: string;

  constructor(
    file: string,
    parts: Pick<SyntaxNode, 'type' | 'field' | 'isNamed' | 'start' | 'end' | 'parent'>,
  ) {
    this.#file = file;
    this.type = parts.type;
    this.field = parts.field;
    this.isNamed = parts.isNamed;
    this.start = parts.start;
    this.end = parts.end;
    this.parent = parts.parent;
  }

  get text(): string {
    return this.#file.slice(this.start, this.end);
  }

  get isComment(): boolean {
    return this.type.endsWith('comment');
  }

  /** The children, less keywords, punctuation and comments. */
  get parts(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  /** The nodes that hold this one, innermost first. */
  *ancestors(): Generator<SyntaxNode> {
    for (let node = this.parent; node; node = node.parent) yield node;
  }

  /** This node and all below it, in the order of the text. */
  *walk(shouldEnter: (node: SyntaxNode) => boolean = () => true): Generator<SyntaxNode> {
    // A tree can be deeper than the call stack.
    const waiting: SyntaxNode[] = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      yield node;
      if (shouldEnter(node)) for (const child of node.children.toReversed()) waiting.push(child);
    }
  }
}
