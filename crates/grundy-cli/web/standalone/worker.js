// Answers one question at a time, within the limits of `grundy serve`.

import { answer, initSync } from "grundy-wasm";

const [SECONDS, MEBIBYTES] = [20, 512];
const BETWEEN_REPORTS = 100;
/** WebAssembly never gives memory back, so a worker that has this much is not kept. */
const LARGE = 64 << 20;

let due = 0;

// The library calls these.
Object.assign(self, {
  listener: {
    isDue: () => performance.now() >= due,
    /** @param {string} progress */
    hear(progress) {
      due = performance.now() + BETWEEN_REPORTS;
      postMessage({ progress });
    },
  },
});

onmessage = ({ data: { module, route, question } }) => {
  try {
    const { memory } = initSync({ module });
    due = performance.now() + BETWEEN_REPORTS;
    const text = answer(route, question, SECONDS, MEBIBYTES);
    postMessage({ answer: text, isLarge: memory.buffer.byteLength > LARGE });
  } catch {
    // It ran out of memory or of stack, or a size passed 32 bits. Nothing of it can be used again.
    postMessage({});
  }
};
