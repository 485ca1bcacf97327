import { useEffect, useRef, useState } from 'react';

const CONFIRMATION_MS = 2000;

/** Text to be copied, with a button that does it. `name` tells the buttons apart for a screen reader. */
export function CopyBlock({ text, name }: { text: string; name: string }) {
  const code = useRef<HTMLElement>(null);
  const [result, setResult] = useState<'Copied' | 'Selected'>();

  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [result]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setResult('Copied');
    } catch {
      // A site on plain HTTP has no clipboard.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setResult('Selected');
    }
  }

  return (
    <div className="flex items-start gap-2 rounded-lg border border-line bg-well py-1.5 pr-1.5 pl-3">
      <code ref={code} className="record min-w-0 grow py-0.5">
        {text}
      </code>
      <button type="button" onClick={copy} className="button h-7 px-2.5 text-xs">
        <span aria-live="polite">{result ?? 'Copy'}</span>
        <span className="sr-only">: {name}</span>
      </button>
    </div>
  );
}
