import { readAllowlist, readExclusionComments, readUnifiedDiff } from "@profkit/coverage";
import { encodeText } from "@profkit/primitives";
import { fixture, type Seed } from "../seeds.js";

const DIFF = `diff --git a/one.c b/one.c
--- a/one.c
+++ b/one.c
@@ -1,3 +1,4 @@ main
 a
-b
+c
+d

\\ No newline at end of file
--- /dev/null
+++ "b/t\\303\\251\\t.c"
@@ -0,0 +1 @@
+e
`;
const ALLOWLIST = "# names\n[llvm*]\nallowlist_fun:_Z?trend*\nallowlist_fun:{main,[!a-c]\\.x}\n";

export function seeds(): Seed[] {
  return [
    { name: "diff", bytes: encodeText(DIFF), parse: readUnifiedDiff },
    { name: "allowlist", bytes: encodeText(ALLOWLIST), parse: (bytes) => readAllowlist(bytes)("_Z5trendIiEiT_S0_") },
    { name: "comments", bytes: fixture("coverage", "coverage/tides.cpp"), parse: readExclusionComments },
  ];
}
