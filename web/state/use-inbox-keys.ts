import { useLayoutEffect } from 'preact/hooks';
import { go } from './address.ts';

/** The button that the last key has put the focus on. */
let reached: HTMLElement | undefined;

/**
 * `j` and `k` open the next and the previous address. A key that a button names in `data-key` only puts the focus
 * there, so it takes Enter to press it, and any other key takes the focus away again.
 */
export function useInboxKeys({ next, previous }: { next?: string; previous?: string }): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, target } = event;
      if (!(target instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.matches('input, textarea, select')) {
        if (key === 'Escape') leave(target);
        return;
      }
      if (key === 'Shift') return;
      if (target === reached && key !== 'Enter' && key !== 'Tab') {
        // Space would press the button, and "a " is how many a sentence starts.
        if (key === ' ') event.preventDefault();
        leave(target);
      }
      const href = { j: next, k: previous }[key];
      if (href) go(href);
      reached = [...document.querySelectorAll<HTMLElement>('[data-key]')].find(
        (each) => each.dataset.key === key,
      );
      reached?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [next, previous]);
}

function leave(element: HTMLElement): void {
  element.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
}
