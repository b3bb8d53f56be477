// Random C++ programs that use all that makes regions: branches, loops, jumps, macros, templates and skipped code.

/** The files of a program, by name. The same seed gives the same program. */
export function generatedProgram(seed) {
  let state = seed * 2654435761 + 1;
  const below = (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % limit;
  };
  const pick = (...choices) => choices[below(choices.length)]();
  const space = () => pick(...[" ", " ", "\n", "\n", "\n\n", " // note\n", " /* a\n b */ "].map((text) => () => text));
  const some = (most, make) => Array.from({ length: 1 + below(most) }, make).join(space());

  const leaf = () =>
    pick(
      () => `(x >> ${below(6)} & 1)`,
      () => `x % ${2 + below(5)} == 0`,
      () => `y > ${below(40)}`,
      () => `x > 1000`,
      () => `ODD(x + ${below(2)})`,
      () => `BOTH(x & 2, y & ${1 << below(3)})`,
      () =>
        pick(
          () => "1",
          () => "0",
          () => "sizeof(x) > 2",
          () => "x < 30",
        ),
    );
  const condition = (depth) =>
    depth === 0
      ? leaf()
      : pick(
          leaf,
          ...["&&", "||"].map((word) => () => `(${condition(depth - 1)} ${word}${space()}${condition(depth - 1)})`),
        );
  const block = (depth, inLoop) => `{${space()}${some(3, () => statement(depth - 1, inLoop))}${space()}}`;
  const simple = (inLoop) =>
    pick(
      () => `y += ${below(9)};`,
      () => `y = LARGER(y, x);`,
      () => `INSIST(x > ${below(20)} || y > 9);`,
      () => `CLAMP(y, ${below(50)});`,
      () => `y += ${condition(1)} ? 1 : 2;`,
      () => `if (${leaf()}) return y;`,
      () => `y += spread(x) + spread(${below(2) ? "1.5" : "'a'"});`,
      () => `\n#if 0\ny = 0;\n#endif\n`,
      () => `\n#include "step.inc"\n`,
      () => (inLoop ? `if (${leaf()}) ${below(2) ? "break" : "continue"};` : "NOTHING;"),
    );
  const statement = (depth, inLoop) =>
    depth <= 0
      ? simple(inLoop)
      : pick(
          () => simple(inLoop),
          () => `if (${condition(2)})${space()}${block(depth, inLoop)}`,
          () => `if (${condition(1)}) ${block(depth, inLoop)} else${space()}${block(depth, inLoop)}`,
          () => `if constexpr (sizeof(x) > 4) ${block(depth, inLoop)}`,
          () => `for (int i = 0; i < x % 4; i++) ${block(depth, true)}`,
          () => `do ${block(depth, true)} while (0);`,
          () =>
            `switch (x % 4) { case 0: ${block(depth, inLoop)}${space()}case 1: break;\n${below(2) ? "default: y++;" : ""} }`,
          () => `y += [&]() -> int {${space()}${statement(depth - 1, false)} return 1; }();`,
          () => `try { if (x == ${below(40)}) throw 1; ${simple(inLoop)} } catch (int) ${block(depth, inLoop)}`,
        );
  const body = () => `{\n  int y = x;\n${some(4, () => statement(2, false))}\n  return y;\n}`;

  const count = 8;
  const functions = Array.from({ length: count }, (_, index) =>
    index % 2 ? `template <class T> int f${index}(T x) ${body()}` : `static int f${index}(int x) ${body()}`,
  );
  const calls = functions.map(
    (_, index) =>
      `  if (x % ${1 + below(5)} == 0 && x < ${below(80)}) sum += f${index}(x)${index % 2 ? ` + f${index}(x / 2L)` : ""};`,
  );
  return {
    "step.inc": "if (x & 8)\n  y--;\n",
    "system.h": "#pragma clang system_header\n#define INSIST(test) if (x > 99) y += (test); else y += 2 * (test)\n",
    "macros.h": `#include "system.h"
#define NOTHING
#define ODD(v) ((v) % 2 != 0)
#define BOTH(a, b) ((a) && (b))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(v, top) \\
  do { \\
    if (LARGER(v, 0) > (top) || ODD(v)) \\
      v = top; \\
  } while (0)
#define DEFINE(name) int name(int x) { return ODD(x) ? 1 : 0; }
template <class T> int spread(T v) { return v > 20 ? 1 : LARGER(v, 2) > 3; }
inline int unused(int v) { return v ? 1 : 2; }
`,
    "main.cpp": `#include "macros.h"
DEFINE(first)
DEFINE(second)
${functions.join("\n\n")}
int main() {
 int sum = first(1);
 for (int x = 0; x < 64; x++) {
${calls.join("\n")}
 }
 return sum == -1;
}
`,
  };
}
