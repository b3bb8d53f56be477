import { encodeText, FormatError } from "@profkit/primitives";
import { compressZlib } from "@profkit/primitives/compression";
import { toBase64 } from "#base64";

/** A page's script and styles, as bundle-page.ts makes them. The hashes are sources for a Content-Security-Policy. */
export interface Bundle {
  readonly script: string;
  readonly style: string;
  readonly scriptHash: string;
  readonly styleHash: string;
}

const COMPRESSION_LEVEL = 3;

/** One HTML file. `data` goes in as base64, so no text of it is ever markup. `allowances` widen what scripts may do. */
export function writeDocument(bundle: Bundle, data: object, allowances: readonly string[] = []): Uint8Array {
  const policy = [
    "default-src 'none'",
    ["script-src", bundle.scriptHash, ...allowances].join(" "),
    `style-src ${bundle.styleHash}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const packed = toBase64(compressZlib(encodeText(toJson(data)), COMPRESSION_LEVEL));
  return encodeText(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>profkit</title>
<style>${bundle.style}</style>
</head>
<body>
<main><p class="empty">Loading. This page needs JavaScript, and a host that allows inline scripts.</p></main>
<script id="data" type="application/octet-stream">${packed}</script>
<script type="module">${bundle.script}</script>
</body>
</html>
`);
}

function toJson(data: object): string {
  try {
    return JSON.stringify(data);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new FormatError({
      code: "limit",
      message: "the page's data would pass the 512 MiB that a browser can parse",
      remedy: "List fewer functions, or filter the profile first.",
    });
  }
}
