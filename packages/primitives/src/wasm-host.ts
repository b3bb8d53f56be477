export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function withNewMemory<Result>(create: () => Result): Result {
  return create();
}

export function growMemory(memory: WebAssembly.Memory, pages: number): void {
  memory.grow(pages);
}
