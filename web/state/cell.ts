import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component. Those that read it with `useCell` follow its changes. */
export class Cell<Value> {
  readonly listeners = new Set<(value: Value) => void>();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    this.#value = value;
    for (const listener of this.listeners) listener(value);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, show] = useState(cell.value);
  useLayoutEffect(() => {
    cell.listeners.add(show);
    // It may have changed between the drawing and now.
    show(cell.value);
    return () => void cell.listeners.delete(show);
  }, [cell]);
  return cell.value;
}
