export interface Place {
  file?: string;
  line?: number;
}

/** Leaves out what is not known, so that a result holds no `undefined`. */
export function place(file: string | undefined, line: number | undefined): Place {
  return {
    ...(file && { file: file.replace(/^\.\//, '') }),
    ...(line !== undefined && line > 0 && { line }),
  };
}
