import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lacks, run, scratchFolder } from "@profkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeX86 } from "../src/node.js";

const ANY_MODE = `nop; pause; nopw 0(%eax,%eax,1); int3; ud2; endbr64; lock cmpxchg %ecx,(%edx); rep movsb; rep ret; ret $8
  jmp .; jmp .+500; jne .; jne .+500; loop .; call .; call *%eax; notrack jmp *8(%eax,%ecx,4); lret; enter $8,$0
  addw $1000,(%eax); addl $100000,4(,%ecx,8); testb $1,(%eax); testw $1,%cx; notl (%eax); imul $1000,%eax,%ecx; pushw $1000
  shld $3,%eax,(%ecx); pshufd $1,(%eax),%xmm0; pshufb %xmm1,%xmm0; palignr $1,(%eax),%xmm0; extrq $1,$2,%xmm0; crc32 %al,%ecx
  fldt 1000(%esp); pfadd %mm1,%mm0; vzeroupper; vaddps (%eax),%ymm1,%ymm2; vcmpps $1,%xmm0,%xmm1,%xmm2; andn %eax,%ecx,%edx
  vpermq $1,%ymm0,%ymm1; vpternlogd $1,64(%eax),%zmm1,%zmm2; vaddph %zmm0,%zmm1,%zmm2; kmovw %k1,%eax; vprotb $1,%xmm0,%xmm1
  bextr $4,%eax,%ecx; xabort $1; xgetbv`;
const ONLY = {
  64: `movabs $1<<40,%rax; movabs 1<<40,%al; mov 8(%rip),%r9; addq $100000,(%r13); xchg %r8,%rax; syscall; jmp *%r11
    mov %r20,(%r21); imul %r20,%r21; add $100000,%r20,%r21; addw $1000,%r20w,%r21w; shld $1,%r20,%r21,%r22; ldtilecfg (%rax)`,
  32: "inc %eax; pusha; aam; mov 1000,%eax; mov 2(%bx,%si),%ax; les (%eax),%ecx; bound %eax,(%ecx); lcall $1,$2",
};
const FLOWS = [
  [/^l?call/, "call"],
  [/^(rep\s+)?l?ret/, "return"],
  [/jmp\w*\s+\*/, "indirectJump"],
  [/^jmp/, "jump"],
  [/^(j|loop)/, "conditional"],
  [/^(nop|int3)/, "padding"],
];

test.skipIf(lacks("llvm-mc-22", "llvm-objdump-22")).each([32, 64])("%i-bit x86 decodes as LLVM does", (bits) => {
  const [source, object] = ["code.s", "code.o"].map((name) => join(scratchFolder(), name));
  writeFileSync(source, `${ANY_MODE.replace("*%eax", bits === 64 ? "*%rax" : "*%eax")}\n${ONLY[bits]}\n`);
  run("llvm-mc-22", [`--triple=${bits === 64 ? "x86_64" : "i386"}`, "--filetype=obj", source, "-o", object]);
  const rows = [...run("llvm-objdump-22", ["-d", object]).matchAll(/^ +\w+: ((?:\w\w )*\w\w)\s*\t(.*)$/gm)];
  expect(rows.length).toBeGreaterThan(50);
  const expected = rows.map(([, bytes, text]) => ({
    byteLength: (bytes.length + 1) / 3,
    flow: FLOWS.find(([form]) => form.test(text))?.[1] ?? "next",
    target: Number(/^(?:j|loop|call)\w*\s+(0x\w+)/.exec(text)?.[1] ?? Number.NaN) || undefined,
  }));
  expect(decodeX86(Buffer.from(rows.map(([, bytes]) => bytes.replaceAll(" ", "")).join(""), "hex"), bits)).toEqual(
    expected,
  );
});

test("any bytes decode to instructions that cover them exactly", () => {
  const covers = (code, bits) => {
    const lengths = decodeX86(code, bits).map(({ byteLength }) => byteLength);
    return lengths.every((length) => length <= 15) && lengths.reduce((sum, length) => sum + length, 0) === code.length;
  };
  fc.assert(fc.property(fc.uint8Array({ maxLength: 200 }), fc.constantFrom(32, 64), covers), { seed: 1 });
});
