import assert from "node:assert/strict";
import { test } from "node:test";

import { LiveSocket } from "../../../../frontend/static/frontend/js/site/socket.js";

function outage(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const site = { status: 502, probes: 0, sockets: [] };
  Object.assign(globalThis, {
    location: { origin: "http://cards.test" },
    document: new EventTarget(),
    addEventListener() {},
    fetch: async () => (site.probes++, new Response(null, { status: site.status })),
    WebSocket: class {
      constructor() {
        site.sockets.push(this);
      }
      close() {}
    },
  });
  const socket = new LiveSocket("/ws/", { onMessage() {} });
  assert.deepEqual([site.sockets.length, site.probes], [1, 0], "the first connection waits for nothing");
  site.sockets[0].onclose({ code: 1006 });
  return { site, socket };
}

async function wait(t, seconds) {
  for (let step = 0; step < seconds; step++) {
    t.mock.timers.tick(1000);
    await new Promise(setImmediate);
  }
}

test("no WebSocket is tried through an outage, and one is within two seconds of its end", async (t) => {
  const { site } = outage(t);
  await wait(t, 60);
  assert.equal(site.sockets.length, 1);
  site.status = 200;
  await wait(t, 2);
  assert.equal(site.sockets.length, 2);
});

test("a socket that is closed during a probe stays closed", async (t) => {
  const { site, socket } = outage(t);
  site.status = 200;
  t.mock.timers.tick(1000);
  socket.close();
  await wait(t, 5);
  assert.deepEqual([site.sockets.length, site.probes], [1, 1]);
});
