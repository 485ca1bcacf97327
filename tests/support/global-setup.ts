export { buildSite as setup } from '../../scripts/build-site.ts';
