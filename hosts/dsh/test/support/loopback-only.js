// Preloaded into the host: a connection to anything but loopback ends it, and so fails the test.

import { Socket } from "node:net";

const connect = Socket.prototype.connect;

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = first?.host ?? (typeof second === "string" ? second : "localhost");
  if (host !== "localhost" && host !== "127.0.0.1") {
    console.error(`The host tried to reach ${host}.`);
    process.exit(70);
  }
  return connect.apply(this, args);
};
