// What src/function-placer.ts gives the kernel.

export declare function warn(reason: u32, row: u32): void;
