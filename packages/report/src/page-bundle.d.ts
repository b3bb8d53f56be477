// What bundle-page.ts makes of page/. The hashes are sources for a Content-Security-Policy.
export const SCRIPT: string;
export const STYLE: string;
export const SCRIPT_HASH: string;
export const STYLE_HASH: string;
