// What the loader, src/kernel.ts, gives to every kernel.

/** Ends the call with the error that the kernel's owner makes of these numbers. It does not return. */
export declare function fail(reason: u32, at: usize, first: u64, second: u64): void;

/** Grows the memory to hold this many bytes, or throws. */
export declare function reserve(byteLength: f64): void;

/** Prints two numbers, for debugging. */
export declare function print(first: i64, second: i64): void;
