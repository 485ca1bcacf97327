import { type ReactNode, useId } from 'react';

export function Section({ title, lead, children }: { title: string; lead?: string; children: ReactNode }) {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <h2 id={id} className="heading">
        {title}
      </h2>
      {lead && <p className="-mt-2 mb-3 text-muted">{lead}</p>}
      {children}
    </section>
  );
}
