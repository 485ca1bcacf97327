import node from '@astrojs/node';
import react from '@astrojs/react';
import tailwindcss from '@tailwindcss/vite';
import { defineConfig } from 'astro/config';

export default defineConfig({
  output: 'server',
  adapter: node({ mode: 'standalone', bodySizeLimit: 1024 * 1024 }),
  integrations: [react()],
  trailingSlash: 'never',
  // The default drops the spaces between words that stand on different lines.
  compressHTML: true,
  devToolbar: { enabled: false },
  // Shiki's inline styles break under the content security policy.
  markdown: { syntaxHighlight: 'prism' },
  security: {
    // Astro's check lets JSON through and is wrong behind a proxy. src/server/requests.ts does it.
    checkOrigin: false,
    csp: {
      directives: [
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
      ],
    },
  },
  vite: { plugins: [tailwindcss()], build: { assetsInlineLimit: 0 } },
});
