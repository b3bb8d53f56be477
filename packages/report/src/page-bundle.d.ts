// What bundle-page.ts makes of one script in page/ and its styles.
export const script: string;
export const style: string;
export const scriptHash: string;
export const styleHash: string;
