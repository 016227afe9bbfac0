import { useRef, useState } from 'preact/hooks';

/** A command for the person to paste into a terminal. */
export function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const code = useRef<HTMLElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page that came over plain HTTP from another machine has no `navigator.clipboard`.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      if (!document.execCommand('copy')) return;
    }
    setCopied(text);
  };
  return (
    <div class="copyable">
      <code class="command" ref={code}>
        {text}
      </code>
      <button type="button" onClick={copy} onBlur={() => setCopied(undefined)}>
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
