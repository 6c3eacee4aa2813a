// What build.js supplies.

declare const WORDS: Record<string, Record<string, string>>;
declare const WORKER_CODE: string;

declare module "grundy-wasm" {
  export function initSync(options: { module: WebAssembly.Module | Uint8Array }): {
    memory: WebAssembly.Memory;
  };
  export function answer(
    route: string,
    request: string,
    seconds: number,
    mebibytes: number,
  ): string | undefined;
}
