import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";
import { serve } from "./library.js";

test("the server refuses other sites, files and large requests", async (context) => {
  const server = await serve();
  context.after(server.stop);
  const post = (body, headers = {}) =>
    new Promise((resolve, reject) => {
      const asked = request(`${server.base}api/solve`, { method: "POST", headers }, (response) =>
        resolve(response.resume().statusCode),
      );
      asked.on("error", reject).end(body);
    });
  const nim = JSON.stringify({ game: "nim", position: "3" });
  assert.equal(await post(nim), 200);
  assert.equal(await post(nim, { Host: "other.test" }), 403);
  assert.equal(await post(nim, { Origin: "http://other.test" }), 403);
  assert.equal(await post(" ".repeat(5 << 20)), 413);
  for (const [game, position] of [
    ["nim", "@package.json"],
    ["graph:package.json", "a"],
    ["cram", "package.json"],
    ["a.game", "1"],
  ]) {
    assert.match(
      (await server.ask("solve", { game, position })).error.message,
      /files cannot be read here/,
    );
  }
});
