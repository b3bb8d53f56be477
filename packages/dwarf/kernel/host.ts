// What src/memory.ts gives the kernel. A unit is named by its id, and a string is encoded as src/protocol.ts says.

/** Copies in a section, and returns its `Piece`. */
export declare function loadSection(unit: u32, section: u32): usize;

/** Copies in the line table at an offset, and returns its `LineHeader` for the units of one compilation directory. */
export declare function loadLineTable(unit: u32, offset: f64, compilationDirectory: f64): usize;

/** The `Unit` of the same section as `unit` in which an offset lies. */
export declare function loadUnitAt(unit: u32, offset: f64): usize;

/** The `Unit` with the entries of one of the binary's own units: its split unit, if it has one. */
export declare function loadCodeUnit(row: u32): usize;

/** Returns the row of a file, which is never 0. */
export declare function addFile(unit: u32, path: f64, directory: f64, isInRoot: bool, compilationDirectory: f64): u32;

/** Returns the row of a function. `unit` is the one that holds the name. */
export declare function addFunction(unit: u32, name: f64, declFile: u32, declLine: u32): u32;

/** Which of the wanted annotation keys a string is, or -1. */
export declare function findKey(unit: u32, key: f64): i32;
