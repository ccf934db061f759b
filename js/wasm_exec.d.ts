// The script that comes with Go, as cmd/internal/wasm/compile.sh wraps it.

export function newGo(
  globals: object,
  setTimeout: (work: () => void, milliseconds: number) => unknown,
): { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
